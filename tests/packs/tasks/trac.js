const LIST = "/query?status=!closed&order=id";
const lines = (rows) => rows.map((row) => Object.values(row).join("|"));

export const stateOf = ({ query }) =>
  lines([
    ...query("SELECT 'ticket', summary, type, priority, status FROM ticket"),
    ...query(
      "SELECT 'comment', ticket, newvalue FROM ticket_change WHERE field = 'comment' AND newvalue != ''",
    ),
    ...query("SELECT 'milestone', name FROM milestone"),
    ...query("SELECT 'component', name FROM component"),
    ...query("SELECT 'wiki', name, text FROM wiki WHERE name = 'Stapler'"),
  ]);

export const tasks = [
  { name: "list: read", at: LIST, steps: [], tells: /red kettle.*major|major.*red kettle/ },
  { name: "list: open", at: LIST, steps: [{ tool: /open/i, row: /red ladder/ }], lands: /ticket\/3$/ },
  { name: "list: page on", at: LIST, steps: [{ tool: /next/i }], lands: /page=2/ },
  { name: "list: read a report", at: "/report/1", steps: [], tells: /grey charger|red lamp/ },
  {
    name: "search: read",
    at: "/wiki",
    steps: [{ tool: /search/i, input: { "text|search|^q$": "kettle" } }],
    tells: /blue kettle/,
  },
  {
    name: "search: open",
    at: LIST,
    steps: [
      { tool: /search/i, input: { "text|search|^q$": "ladder" } },
      { tool: /open/i, row: /white ladder/ },
    ],
    lands: /ticket\/43$/,
  },
  {
    name: "form: create",
    at: "/wiki",
    steps: [{ tool: /new.ticket/i }, { tool: /create/i, input: { summary: "Buy paper", priority: "minor" } }],
    gains: [/^ticket\|Buy paper\|defect\|minor/],
  },
  {
    name: "form: comment",
    at: "/ticket/7",
    steps: [{ tool: /submit/i, input: { comment: "Parts ordered" } }],
    gains: [/^comment\|7\|Parts ordered/],
  },
  {
    name: "form: milestone",
    at: "/roadmap",
    steps: [{ tool: /add.*milestone/i }, { tool: /add/i, input: { name: "Spring" } }],
    gains: [/^milestone\|Spring/],
  },
  {
    name: "form: component",
    at: "/admin/ticket/components",
    steps: [{ tool: /add/i, input: { name: "Kitchen" } }],
    gains: [/^component\|Kitchen/],
  },
  {
    name: "form: wiki page",
    at: "/wiki/Stapler?action=edit",
    steps: [{ tool: /submit|save/i, input: { "^text$": "In the drawer." } }],
    gains: [/^wiki\|Stapler\|In the drawer/],
  },
];
