// Two sites with the same rows and actions, whose backends note every write that they take.
import { json } from "node:stream/consumers";
import { servePages } from "../support/site";

export const ROWS = 30;

/** A "late" note leaves the page this late, and the answer to a "held" one comes this late. A "bad" one is refused. */
export const SLOW_MS = 400;

/** Runs in the page. A write leaves a moment after the gesture, and its answer reorders the rows. */
function app(rows, slowMs) {
  const list = document.querySelector("ul");
  let [request, restored] = ["", false];
  addEventListener("pageshow", ({ persisted }) => {
    restored = persisted;
  });
  document.addEventListener("pling:request", ({ detail }) => {
    const { method, id } = JSON.parse(detail).request;
    if (method === "invoke") request = id;
  });
  for (let n = 0; n < rows; n++) {
    const record = { id: `r${n}`, note: "" };
    const row = list.appendChild(document.createElement("li"));
    const input = row.appendChild(document.createElement("input"));
    pling.record(row, record);
    pling.tool(input, { id: "note", desc: "Set a row's note", confirm: true });
    input.onchange = async () => {
      const write = { row: record.id, note: input.value, request, restored, hidden: document.hidden };
      await new Promise((go) => setTimeout(go, write.note.startsWith("late") ? slowMs : 15));
      const { ok } = await fetch("/write", { method: "POST", body: JSON.stringify(write) });
      if (ok) record.note = write.note;
      document.querySelector("p").textContent = ok ? "" : `The server refused ${write.note}.`;
      list.prepend(list.lastElementChild);
    };
  }
}

const pageOf = (script) => `<title>Notes</title><style>ul{height:360px;overflow:auto} li{height:60px}</style>
  <script src="/pling.js"></script><p role="alert"></p><ul data-pling-scope="notes"></ul><script>${script}</script>`;

export const BATCH_ROWS = 100;

/** What a row of the long list is stamped with. */
export const stampOf = (id) => `${{ 7: "late", 23: "held", 41: "bad" }[id.slice(1) % 53] ?? "plain"}-${id}`;

/** Runs in the page. Eight elements show whichever rows are in view, and one of the two actions needs an element. */
function longList(batchRows, slowMs, stampOf) {
  const rows = Array.from({ length: 1000 * batchRows }, (_, n) => ({
    id: `r${n}`,
    batch: n % 1000,
    stamps: 0,
  }));
  let [request, first] = ["", 0];
  document.addEventListener("pling:request", ({ detail }) => {
    const { method, id } = JSON.parse(detail).request;
    if (method === "invoke") request = id;
  });
  async function stamp(row) {
    const write = { row: row.id, note: stampOf(row.id), request };
    await new Promise((go) => setTimeout(go, write.note.startsWith("late") ? slowMs : 15));
    const { ok } = await fetch("/write", { method: "POST", body: JSON.stringify(write) });
    if (ok) row.stamps++;
    document.querySelector("p").textContent = ok ? "" : `The server refused ${write.note}.`;
  }
  const buttons = Array.from({ length: 8 }, (_, n) => {
    const item = document.querySelector("ul").appendChild(document.createElement("li"));
    const button = item.appendChild(document.createElement("button"));
    pling.record(item, () => rows[first + n]);
    pling.tool(button, { id: "press", desc: "Stamp a row by its button" });
    button.onclick = () => stamp(rows[first + n]);
    return button;
  });
  function show(from) {
    first = Math.min(Math.max(from, 0), rows.length - buttons.length);
    for (const [n, button] of buttons.entries()) button.textContent = `Stamp ${rows[first + n].id}`;
  }
  show(0);
  pling.collection({
    id: "notes",
    rows: () => rows,
    reveal: (row) => show(rows.indexOf(row) - (rows.indexOf(row) % 7)),
    actions: [{ id: "stamp", desc: "Stamp a row", run: (_, row) => stamp(row) }],
  });
}

export async function serveLedger() {
  const writes = [];
  async function write(request, response) {
    const body = await json(request).catch(() => undefined);
    const isTaken = body && !body.note.startsWith("bad");
    if (isTaken) writes.push({ ...body, origin: `http://${request.headers.host}` });
    setTimeout(
      () => response.writeHead(isTaken ? 200 : 500).end(),
      body?.note.startsWith("held") ? SLOW_MS : 10,
    );
  }
  const pages = {
    "/": pageOf(`(${app})(${ROWS}, ${SLOW_MS})`),
    "/long": pageOf(`(${longList})(${BATCH_ROWS}, ${SLOW_MS}, ${stampOf})`),
    "/write": write,
    "/away": "<title>Away</title>",
  };
  const sites = [await servePages(pages), await servePages(pages)];
  return {
    writes,
    origins: sites.map(({ url }) => url),
    close: () => Promise.all(sites.map((site) => site.close())),
  };
}
