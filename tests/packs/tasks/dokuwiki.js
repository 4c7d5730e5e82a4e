import { call } from "../../support/model";

const [START, USERS] = ["/doku.php?id=start", "/doku.php?do=admin&page=usermanager"];
const create = (name, text) => [call("search", { text: name }), call("new_page"), call("save", { text })];

export const stateOf = (wiki) => [
  ...wiki.pages().map((id) => `page|${id}|${wiki.text(id)}`),
  ...wiki.changes().map((id) => `change|${id}`),
  ...wiki.users().map(([id, , ...rest]) => ["user", id, ...rest].join("|")),
];

export const tasks = [
  {
    name: "search",
    at: START,
    ask: "Search for kettle",
    script: [call("search", { text: "kettle" })],
    lands: /q=kettle/,
  },
  {
    name: "search and open",
    at: START,
    ask: "Search for white ladder and open that page",
    script: [call("search", { text: "white ladder" }), call("open", { record: "white_ladder" })],
    lands: /id=white_ladder/,
  },
  {
    name: "read",
    at: "/doku.php?id=red_lamp",
    ask: "Where is the red lamp?",
    script: [],
    tells: /store room/,
  },
  {
    name: "open from the index",
    at: START,
    ask: "List all pages and open red_router",
    script: [call("all_pages"), call("open", { record: "red_router" })],
    lands: /id=red_router/,
  },
  {
    name: "create",
    at: START,
    ask: "Create the page stapler with the text In the top drawer.",
    script: create("stapler", "In the top drawer."),
    gains: [/^page\|stapler\|In the top drawer/, /^change\|stapler/],
  },
  {
    name: "edit",
    at: "/doku.php?id=blue_kettle",
    ask: "Edit this page and save it with the text In the kitchen.",
    script: [call("edit"), call("save", { text: "In the kitchen.", summary: "Moved" })],
    gains: [/^page\|blue_kettle\|In the kitchen/, /^change\|blue_kettle/],
    loses: [/blue_kettle/],
  },
  {
    name: "delete",
    at: "/doku.php?id=grey_cable",
    ask: "Delete this page",
    script: [call("edit"), call("save", { text: "" })],
    gains: [/^change\|grey_cable/],
    loses: [/grey_cable/],
  },
  {
    name: "edit a user",
    at: USERS,
    ask: "Change the name of the user desk02 to Front desk",
    script: [call("edit_user", { record: "desk02" }), call("save_user", { name: "Front desk" })],
    gains: [/^user\|desk02\|Front desk/],
    loses: [/desk02/],
  },
  {
    name: "rejected form",
    at: USERS,
    ask: "Delete the user admin",
    script: [call("delete_user", { record: "admin" })],
    refusal: /can.t delete yourself/,
  },
  {
    name: "page on",
    at: USERS,
    ask: "Go to the next page, and tell me the email of desk21",
    script: [call("next_page")],
    tells: /desk21@example.com/,
  },
  {
    name: "bulk work",
    at: USERS,
    ask: "Delete every user whose groups contain temporary",
    script: [
      call("act_on_records", {
        capability: "delete_user",
        where: [{ field: "groups", op: "contains", value: "temporary" }],
      }),
    ],
    gains: [],
    loses: Array(3).fill(/temporary/),
  },
  {
    name: "recipe over a CSV",
    at: START,
    ask: "Create the page pen with the text On the desk.",
    script: create("pen", "On the desk."),
    csv: (names) => `${names}\npencil,In the cup.\nruler,On the shelf.\nglue,In the box.\n`,
    gains: ["pen\\|On the desk", "pencil\\|In the cup", "ruler\\|On the shelf", "glue\\|In the box"].flatMap(
      (page) => [new RegExp(`^page\\|${page}`), /^change/],
    ),
  },
];
