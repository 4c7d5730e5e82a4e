import { call } from "../../support/model";

const LIST = "/admin/shop/product/";
const where = (field, op, value) => [{ field, op, value }];

export const stateOf = ({ query }) =>
  [
    ...query("SELECT 'product', name, price, status, featured, notes FROM shop_product"),
    ...query("SELECT 'group', name FROM auth_group"),
    ...query("SELECT 'log', action_flag, object_repr FROM django_admin_log"),
  ].map((row) => Object.values(row).join("|"));

export const tasks = [
  {
    name: "search",
    at: LIST,
    ask: "Search for kettle",
    script: [call("search", { text: "kettle" })],
    lands: /q=kettle/,
  },
  {
    name: "find on a later page",
    at: LIST,
    ask: "What is the price of the Grey charger?",
    script: [call("read_records", { query: "Grey charger" })],
    tells: /69/,
  },
  {
    name: "count over all pages",
    at: `${LIST}?p=2`,
    ask: "How many products cost more than 22?",
    script: [call("read_records", { where: where("price", "gt", 22), summarize: { op: "count" } })],
    tells: /\b47\b/,
  },
  { name: "page on", at: LIST, ask: "Go to the next page", script: [call("next_page")], lands: /p=2/ },
  {
    name: "open from a later page",
    at: LIST,
    ask: "Open the Grey cable",
    script: [call("open", { record: "54" })],
    lands: /\/54\/change/,
  },
  {
    name: "create",
    at: LIST,
    ask: "Add a product named Stapler with the price 4.5",
    script: [call("add"), call("save", { name: "Stapler", price: 4.5 })],
    gains: [/^product\|Stapler\|4.5\|draft\|0/, /^log\|1\|Stapler/],
  },
  {
    name: "create in another model",
    at: "/admin/",
    ask: "Add a group named Buyers",
    script: [call("add", { record: "auth-group" }), call("save", { name: "Buyers" })],
    gains: [/^group\|Buyers/, /^log\|1\|Buyers/],
  },
  {
    name: "edit",
    at: `${LIST}2/change/`,
    ask: "Set the status to On sale, make it featured, and save",
    script: [call("save", { status: "On sale", featured: true })],
    gains: [/^product\|Red kettle\|11\|sale\|1/, /^log\|2\|Red kettle/],
    loses: [/Red kettle/],
  },
  {
    name: "rejected form",
    at: `${LIST}add/`,
    ask: "Save a product named Red lamp with the price 3",
    script: [call("save", { name: "Red lamp", price: 3 })],
    refusal: /already exists/,
  },
  {
    name: "delete",
    at: LIST,
    ask: "Delete the Red ladder",
    script: [call("open", { record: "3" }), call("delete"), call("confirm_delete")],
    gains: [/^log\|3\|Red ladder/],
    loses: [/Red ladder/],
  },
  {
    name: "delete through a question",
    at: LIST,
    ask: "Run the action that deletes on the Red cable, and confirm it",
    script: [call("run_action", { record: "4", action: "Delete selected products" }), call("confirm_delete")],
    statuses: ["opened", "done"],
    gains: [/^log\|3\|Red cable/],
    loses: [/Red cable/],
  },
  {
    name: "bulk work over three pages",
    at: LIST,
    ask: "Put every lamp on sale",
    script: [
      call("act_on_records", {
        capability: "run_action",
        where: where("name", "contains", "lamp"),
        input: { action: "Put on sale" },
      }),
    ],
    gains: Array(6).fill(/ lamp\|\d+\|sale/),
    loses: Array(6).fill(/ lamp\|\d+\|draft/),
  },
  {
    name: "recipe over a CSV",
    at: LIST,
    ask: "Add a product named Pen with the price 1",
    script: [call("add"), call("save", { name: "Pen", price: 1 })],
    csv: (names) => `${names}\nPencil,2\nRuler,3\nGlue,4\n`,
    gains: ["Pen\\|1", "Pencil\\|2", "Ruler\\|3", "Glue\\|4"].flatMap((row) => [
      new RegExp(`^product\\|${row}`),
      /^log\|1/,
    ]),
  },
];
