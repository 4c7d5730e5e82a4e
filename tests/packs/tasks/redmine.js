import { call } from "../../support/model";

const LIST = "/projects/office/issues";
const where = (field, op, value) => [{ field, op, value }];

export const stateOf = ({ query }) =>
  [
    ...query("SELECT 'issue', subject, tracker_id, status_id, priority_id, due_date FROM issues"),
    ...query("SELECT 'journal', journalized_id, notes FROM journals"),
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
    name: "search and open",
    at: "/my/page",
    ask: "Search for white ladder and open the result",
    script: [call("search", { text: "white ladder" }), call("open", { record: "issues/43" })],
    lands: /issues\/43$/,
  },
  {
    name: "count over all pages",
    at: LIST,
    ask: "How many issues have the tracker Bug?",
    script: [call("read_records", { where: where("tracker", "eq", "Bug"), summarize: { op: "count" } })],
    tells: /\b57\b/,
  },
  { name: "page on", at: LIST, ask: "Go to the next page", script: [call("next_page")], lands: /page=2/ },
  {
    name: "open from a later page",
    at: LIST,
    ask: "Open the issue about the red kettle",
    script: [call("open", { record: "2" })],
    lands: /issues\/2$/,
  },
  {
    name: "create",
    at: LIST,
    ask: "Create a new issue with the subject Buy paper and the priority High",
    script: [call("new_issue"), call("create_issue", { subject: "Buy paper", priority: "High" })],
    gains: [/^issue\|Buy paper\|1\|1\|3/],
  },
  {
    name: "create in a form that reloads",
    at: `${LIST}/new`,
    ask: "Create a Feature with the subject Add a shelf, due on 2031-03-04",
    script: [call("create_issue", { tracker: "Feature", subject: "Add a shelf", due_date: "2031-03-04" })],
    gains: [/^issue\|Add a shelf\|2\|1\|2\|2031-03-04/],
  },
  {
    name: "edit",
    at: "/issues/7",
    ask: "Edit this issue: set the status to In Progress and add the note Parts ordered",
    script: [call("edit"), call("update_issue", { status: "In Progress", note: "Parts ordered" })],
    gains: [/^issue\|Repair the red scanner\|1\|2\|2\|$/, /^journal\|7\|Parts ordered/],
    loses: [/red scanner/],
  },
  {
    name: "rejected form",
    at: `${LIST}/new`,
    ask: "Create an issue with the subject Too late, the start date 2031-05-05 and the due date 2031-01-01",
    script: [call("create_issue", { subject: "Too late", start_date: "2031-05-05", due_date: "2031-01-01" })],
    refusal: /must be greater than start date/,
  },
  {
    name: "close from the menu",
    at: LIST,
    ask: "Close the issue about the grey keyboard",
    script: [call("close", { record: "59" })],
    gains: [/^issue\|Repair the grey keyboard\|1\|5/, /^journal\|59/],
    loses: [/grey keyboard/],
  },
  {
    name: "delete",
    at: LIST,
    ask: "Delete the issue about the grey monitor",
    script: [call("delete", { record: "58" })],
    gains: [],
    loses: [/grey monitor/],
  },
  {
    name: "bulk work over three pages",
    at: LIST,
    ask: "Close every issue whose tracker is Support",
    script: [call("act_on_records", { capability: "close", where: where("tracker", "eq", "Support") })],
    gains: Array(3)
      .fill([/^issue.* cable\|3\|5/, /^journal/])
      .flat(),
    loses: Array(3).fill(/ cable\|3\|1/),
  },
  {
    name: "recipe over a CSV",
    at: LIST,
    ask: "Create a new issue with the subject Water the plants",
    script: [call("new_issue"), call("create_issue", { subject: "Water the plants" })],
    csv: (names) => `${names}\nSweep the hall\nPaint the door\nFix the blind\n`,
    gains: [/Water the plants/, /Sweep the hall/, /Paint the door/, /Fix the blind/],
  },
];
