const LIST = "/issue?@columns=id,title,priority,status&@sort=id&@pagesize=25";
const lines = (rows) => rows.map((row) => Object.values(row).join("|"));

export const stateOf = ({ query }) =>
  lines([
    ...query("SELECT 'issue', _title, _priority FROM _issue"),
    ...query("SELECT 'message', _summary FROM _msg"),
    ...query("SELECT 'keyword', _name FROM _keyword"),
    ...query("SELECT 'user', _username, _realname FROM _user"),
  ]);

export const tasks = [
  { name: "list: read", at: LIST, steps: [], tells: /red kettle.*bug|bug.*red kettle/ },
  { name: "list: open", at: LIST, steps: [{ tool: /open/i, row: /red ladder/ }], lands: /issue3$/ },
  { name: "list: page on", at: LIST, steps: [{ tool: /next/i }], lands: /startwith=25/ },
  { name: "list: read users", at: "/user", steps: [], tells: /anonymous/ },
  {
    name: "search: read",
    at: "/",
    steps: [{ tool: /search/i, input: { "text|search": "kettle" } }],
    lands: /kettle/,
    tells: /blue kettle/,
  },
  {
    name: "search: open",
    at: "/",
    steps: [
      { tool: /search/i, input: { "text|search": "ladder" } },
      { tool: /open/i, row: /white ladder/ },
    ],
    lands: /issue43$/,
  },
  {
    name: "form: create",
    at: "/",
    steps: [{ tool: /create.new/i }, { tool: /submit/i, input: { title: "Buy paper", priority: "wish" } }],
    gains: [/^issue\|Buy paper\|5/],
  },
  {
    name: "form: edit",
    at: "/issue7",
    steps: [{ tool: /submit/i, input: { priority: "urgent", note: "Parts ordered" } }],
    gains: [/^issue\|Repair the red scanner\|2/, /^message\|Parts ordered/],
    loses: [/red scanner/],
  },
  {
    name: "form: keyword",
    at: "/keyword?@template=item",
    steps: [{ tool: /submit/i, input: { "name|keyword": "kitchen" } }],
    gains: [/^keyword\|kitchen/],
  },
  {
    name: "form: own details",
    at: "/user1",
    steps: [{ tool: /submit/i, input: { "^(real)?name$": "Front desk" } }],
    gains: [/^user\|admin\|Front desk/],
    loses: [/^user\|admin/],
  },
];
