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

const PAGE = `<title>Notes</title><style>ul{height:360px;overflow:auto} li{height:60px}</style>
  <script src="/pling.js"></script><p role="alert"></p><ul data-pling-scope="notes"></ul><script>(${app})(${ROWS}, ${SLOW_MS})</script>`;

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
  const pages = { "/": PAGE, "/write": write, "/away": "<title>Away</title>" };
  const sites = [await servePages(pages), await servePages(pages)];
  return {
    writes,
    origins: sites.map(({ url }) => url),
    close: () => Promise.all(sites.map((site) => site.close())),
  };
}
