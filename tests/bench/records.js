// Whole data sets: conditions, sums and bulk work on 100,000 rows, and long lists in the DOM.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { launchBareBrowser } from "../support/bare-browser";
import { barePerson } from "../support/bare-person";
import { launchPlainBrowser } from "../support/browser";
import { call, serveModel } from "../support/model";
import { residentMB, scratchFolder } from "../support/program";
import { servePages } from "../support/site";
import { measureList } from "./lists.mjs";
import { median, think, tokens, tokensOf } from "./measure";
import { connectPeer, PEERS, refIn } from "./peers";

export const [ROWS, WANTED, PEER_ROWS] = [100_000, 200, 600];
const WHERE = [
  { field: "status", op: "eq", value: "paid" },
  { field: "total", op: "gt", value: "$1,000" },
];

/** Runs in the page. Of all its orders it renders `shown`, and `wanted` of them meet the condition. */
function desk(count, wanted, shown) {
  const orders = Array.from({ length: count }, (_, n) => ({
    id: n + 1,
    customer: `Firm ${n % 977}`,
    status: n % (count / wanted) === 0 || n % 3 ? "paid" : "open",
    total: n % (count / wanted) === 0 ? 1200.5 : ((n * 7919) % 90_000) / 100,
  }));
  Object.assign(window, { ownMs: 0, longestMs: 0 });
  async function ship(order) {
    const started = performance.now();
    await fetch(`/ship?id=${order.id}`, { method: "POST" });
    order.status = "shipped";
    ownMs += performance.now() - started;
  }
  for (const order of orders.slice(0, shown)) {
    const row = document.querySelector("table").insertRow();
    for (const value of Object.values(order)) row.insertCell().append(value);
    row
      .insertCell()
      .append(
        Object.assign(document.createElement("button"), { textContent: "Ship", onclick: () => ship(order) }),
      );
    pling.record(row, order);
  }
  const actions = [{ id: "ship", desc: "Ship an order", run: (_, order) => ship(order) }];
  pling.collection({ id: "orders", fields: ["customer", "status", "total"], rows: () => orders, actions });
  let last = performance.now();
  setInterval(() => {
    [longestMs, last] = [Math.max(longestMs, performance.now() - last), performance.now()];
  }, 4);
}

async function serveDesk() {
  const shipped = [];
  const page = (count, shown) =>
    `<script src="/pling.js"></script><table></table><script>(${desk})(${count}, ${WANTED}, ${shown})</script>`;
  const site = await servePages({
    "/": page(ROWS, 12),
    "/short": page(PEER_ROWS, PEER_ROWS),
    "/ship": (request, response) => response.end(shipped.push(request.url) && "{}"),
  });
  return { ...site, shipped };
}

async function measureOurs({ url, shipped }) {
  const [folder, model] = [scratchFolder(), await serveModel()];
  const browser = await launchBareBrowser(folder.path, { env: model.env });
  try {
    const [person, tab] = [barePerson(browser), await browser.open(`${url}/`, true)];
    const page = await person.pageAt(`${url}/`);
    /** Gives a task's requests, and the time from the model's call to its next request. */
    async function run(text, made) {
      const times = [];
      const noting = (reply) => () => times.push(performance.now()) && reply;
      model.will(
        () =>
          think()
            .then(() => tab.read("longestMs = 0"))
            .then(noting(made)),
        noting("Done."),
      );
      const conversation = randomUUID();
      await person.host("task/run", { conversation, tabs: [page.tab], text });
      return {
        conversation,
        requests: model.requests.splice(0),
        ms: times[1] - times[0],
        heldMs: await tab.read("longestMs"),
      };
    }
    let heldMs = 0;
    const ask = (input, told) =>
      median(5, async () => {
        const task = await run("Look at the orders", call("read_records", input));
        assert.match(task.requests[1].messages.at(-1).content, told);
        heldMs = Math.max(heldMs, task.heldMs);
        return task.ms;
      });
    const filterMs = await ask({ where: WHERE }, new RegExp(`^${WANTED} records match`));
    const sumMs = await ask(
      { summarize: { op: "sum", field: "total", by: "status" } },
      new RegExp(`^${ROWS} records match`),
    );

    const job = await run(
      "Ship every paid order over $1,000",
      call("act_on_records", { capability: "ship", where: WHERE }),
    );
    assert.deepEqual([shipped.length, new Set(shipped).size], [WANTED, WANTED]);
    const sizes = job.requests.map((request) => tokensOf(request).length);
    return {
      filterMs,
      sumMs,
      heldMs,
      calls: sizes.length,
      tokens: Math.max(...sizes),
      // All of the call counts: finding the rows, the approval, and the view afterwards.
      rowMs: (job.ms - (await tab.read("ownMs"))) / WANTED,
      hostMB: residentMB(browser.hosts().at(-1)),
    };
  } finally {
    await Promise.all([browser.close(), model.close()]);
    folder.close();
  }
}

/** At its cheapest: one snapshot, and then a click for each row with no wait and no new snapshot. */
async function measurePlaywright({ url, shipped }) {
  const peer = await connectPeer(PEERS.find(({ label }) => label === "Playwright MCP, tuned"));
  try {
    const opened = await peer.call("browser_navigate", { url: `${url}/short` });
    const seen = await peer.call("browser_snapshot");
    const rows = seen.split(/^\s*- row/m).filter((row) => row.includes('"1200.5"'));
    const said = [JSON.stringify(peer.tools), opened, seen];
    for (const row of rows) {
      const input = { target: refIn(row.slice(row.lastIndexOf("button"))) };
      said.push(JSON.stringify(input), await peer.call("browser_click", input));
    }
    assert.equal(new Set(shipped.slice(WANTED)).size, WANTED);
    return { steps: rows.length + 2, tokens: tokens(said.join("\n")).length };
  } finally {
    await peer.close();
  }
}

async function measureDOM() {
  const browser = await launchPlainBrowser();
  try {
    return {
      long: await measureList(browser, 24_000, "markup", 3),
      longest: await measureList(browser, ROWS, "markup", 1),
    };
  } finally {
    await browser.close();
  }
}

export async function measureRecords() {
  const site = await serveDesk();
  try {
    return {
      ours: await measureOurs(site),
      playwright: await measurePlaywright(site),
      dom: await measureDOM(),
    };
  } finally {
    await site.close();
  }
}
