// A page for each rule, with that fault and no other. `at` is the element that the finding must name.
const runtime = '<script src="/pling.js"></script>';
const done = (id: string) =>
  `<button data-pling-tool="done@${id}" data-pling-desc="Finish a job">Done</button>`;
const row = (id: string, inner = done(id), more = "") =>
  `<li data-pling-record="${id}" data-pling-label="Job ${id}" style="height:40px" ${more}>${inner}</li>`;
export const rows = (count: number) => Array.from({ length: count }, (_, i) => row(`j${i + 1}`)).join("");
const list = (inner: string, more = "") => `<ul id="list" data-pling-scope="jobs" ${more}>${inner}</ul>`;
const SCROLLS = 'style="height:120px;overflow:auto"';

export const FAULTY = {
  "scope-not-scroller": {
    at: "#wrapper",
    html: `${runtime}<div id="wrapper" data-pling-scope="jobs"><ul ${SCROLLS}>${rows(9)}</ul></div>`,
  },
  "action-without-record": {
    at: "#lost",
    html: `${runtime}<button id="lost" data-pling-tool="done@j1" data-pling-desc="Finish a job">Done</button>`,
  },
  "duplicate-id": { at: "#twin", html: runtime + list(rows(2) + row("j1", "", 'id="twin"')) },
  "invalid-schema": {
    at: "#save",
    html: `${runtime}<button id="save">Save</button><script>
      pling.tool(save, { id: "save", desc: "Save", params: { properties: { name: { type: "text" } } }, run() {} })</script>`,
  },
  "unknown-step": {
    at: "#flow",
    html: `${runtime}<button id="flow">Go</button><script>
      pling.tool(flow, { id: "go", desc: "Go", steps: [{ action: "nowhere" }] })</script>`,
  },
  "bad-selector": {
    at: "#save",
    html: `${runtime}<button id="save" data-pling-tool="save" data-pling-until="p[">Save</button>`,
  },
  "field-without-record": { at: "#total", html: `${runtime}<b id="total" data-pling-field="total">3</b>` },
  misspelt: {
    at: "#save",
    html: `${runtime}<button id="save" data-pling-tool="save" data-pling-confirm="allways">Save</button>`,
  },
  "record-without-action": { at: "#odd", html: runtime + list(rows(4) + row("j9", "", 'id="odd"')) },
  "inactive-region": { at: "#list", html: runtime + list(rows(2), "hidden") },
  "target-covered": {
    at: "#save",
    html: `${runtime}<button id="save" data-pling-tool="save" data-pling-desc="Save">Save</button>
      <header style="position:fixed;inset:0 0 auto;height:60px;background:#ccc"></header>`,
  },
  "unstable-id": {
    at: "#first",
    html: runtime + list(row("0", done("0"), 'id="first"') + row("1") + row("2")),
  },
  "fields-truncated": { at: "#list", html: runtime + list(rows(40), SCROLLS) },
  "needs-search": { at: "#list", html: runtime + list(rows(201), SCROLLS), also: "fields-truncated" },
  "needs-collection": {
    at: "#list",
    html: `${runtime}<input data-pling-tool="find" data-pling-desc="Find rows" data-pling-kind="read">${list(`${rows(5)}<li style="height:9000px"></li>`, SCROLLS)}`,
  },
  "risk-understated": {
    at: "#wipe",
    html: `${runtime}<button id="wipe" data-pling-tool="wipe" data-pling-desc="Delete the account">Delete</button>`,
  },
  "sensitive-field": {
    at: "#user",
    html: runtime + list(row("u1", '<span data-pling-field="apiKey">k-51f09c</span>', 'id="user"')),
  },
  "bad-declaration": {
    at: "#mute",
    html: `${runtime}<button id="mute">Save</button><script>pling.tool(mute, { id: "mute" })</script>`,
  },
  "no-runtime": { at: "#list", html: list(rows(2)) },
};

/** Slips of the pen, among declarations that only look like them. */
export const SLIPS = {
  "/slips": `${runtime}${list(rows(2))}
    <button data-pling-tool="open_note" data-pling-confirm="ALWAYS">Open</button>
    <button data-pling-tool="send" data-pling-confrim>Send</button>
    <p role="status" data-pling-severity="eror" data-pling-sensitive="secret" data-plng-state="x"></p>
    <div data-pling-ignore><b data-pling-field="quoted"></b></div>
    <template><button data-pling-tool="close_note">Close</button></template><script src="/slips.js"></script>`,
  "/slips.js": (_, response) =>
    response.end(`
      const showDialog = () => pling.action({ id: "save_note", desc: "Save", run() {} });
      const flow = (id, ...steps) =>
        pling.action({ id, desc: id, params: [{ name: "job" }], steps: steps.map((action) => ({ action })) });
      flow("sound", "done@{{job}}", "open_{{job}}", "save_note", "close_note");
      flow("slip", "open_note", "dnoe@{{job}}", "publish", "done@{{jbo}}");
      pling.action({ id: "a", desc: "A", confirm: "Always", run() {} });
      pling.action({ id: "b", desc: "B", confrim: true, run() {} });`),
};

/** Its faults show only over time: ids that are made up on each render, and rows that come with scrolling. */
export const RESTLESS = `${runtime}<ul id="feed" data-pling-scope="feed" ${SCROLLS}>${rows(5)}</ul>
<ul id="notes" data-pling-scope="notes"></ul><script>
  let [loaded, made] = [5, 100];
  feed.onscroll = () => feed.insertAdjacentHTML("beforeend", ${JSON.stringify(row("ID"))}.replaceAll("ID", "j" + ++loaded));
  const render = () => { notes.innerHTML = ["Milk", "Eggs"].map((text) =>
    '<li data-pling-record="n' + made++ + '" data-pling-label="' + text + '">' + text).join("") };
  render();
  setInterval(render, 300);
</script>`;
