// The browser-automation servers, driven over MCP as a model would drive them, on a loopback page only.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { browserPath } from "../support/browser";
import { scratchFolder } from "../support/program";
import { median, TOOLS, think, timed, tokens } from "./measure";

const PLAYWRIGHT = { name: "@playwright/mcp", args: ["playwright-mcp", "--no-sandbox", "--executable-path"] };
const DEVTOOLS = {
  name: "chrome-devtools-mcp",
  args: [
    "chrome-devtools-mcp",
    "--no-usage-statistics",
    "--no-performance-crux",
    "--chrome-arg=--no-sandbox",
    "--executable-path",
  ],
};
const QUIET = {
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1",
  CHROME_DEVTOOLS_MCP_NO_CONFIG_DISCOVERY: "1",
};

const lastBox = (snapshot) => snapshot.split("\n").findLast((line) => line.includes("checkbox"));
export const refIn = (line) => /ref=(\w+)/.exec(line)[1];
const LAST_ROW = "document.querySelector('li:last-child')";

/** `look` loads the page and gives what a model would read. `act` ticks the last box and gives its line afterwards. */
export const PEERS = [
  {
    label: "Playwright MCP",
    server: PLAYWRIGHT,
    look: (call, url) => call("browser_navigate", { url }).then(() => call("browser_snapshot")),
    async act(call, seen, folder) {
      // The click's answer names a file that holds the new snapshot.
      const answer = await call("browser_click", { target: refIn(lastBox(seen)) });
      return lastBox(readFileSync(resolve(folder, /\[Snapshot\]\((.*)\)/.exec(answer)[1]), "utf8"));
    },
  },
  {
    label: "Chrome DevTools MCP",
    server: DEVTOOLS,
    look: (call, url) =>
      call("navigate_page", { pageId: 1, url }).then(() => call("take_snapshot", { pageId: 1 })),
    act: async (call, seen) =>
      lastBox(
        await call("click", { pageId: 1, uid: /uid=(\S+)/.exec(lastBox(seen))[1], includeSnapshot: true }),
      ),
  },
  {
    label: "Playwright MCP, tuned",
    server: PLAYWRIGHT,
    tuning: ["--timeout-settle=0", "--snapshot-mode=none", "--codegen=none"],
    look: (call, url) =>
      call("browser_navigate", { url }).then(() => call("browser_snapshot", { target: "li:last-child" })),
    async act(call, seen) {
      await call("browser_click", { target: refIn(lastBox(seen)) });
      return lastBox(await call("browser_snapshot", { target: "li:last-child" }));
    },
  },
  {
    label: "Chrome DevTools MCP, tuned",
    server: DEVTOOLS,
    tuning: ["--slim"],
    look: (call, url) =>
      call("navigate", { url }).then(() => call("evaluate", { script: `${LAST_ROW}.innerText` })),
    act: (call) =>
      call("evaluate", {
        script: `{ const box = ${LAST_ROW}.firstElementChild; box.click(); box.checked && "checked" }`,
      }),
  },
];

export const versionOf = ({ name }) =>
  JSON.parse(readFileSync(join(TOOLS, name, "package.json"), "utf8")).version;

export async function connectPeer({ label, server, tuning = [] }) {
  const [folder, client] = [scratchFolder(), new Client({ name: "bench", version: "1" })];
  const [program, ...flags] = server.args;
  const args = [join(TOOLS, ".bin", program), ...flags, browserPath(), "--headless", "--isolated", ...tuning];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: folder.path,
      env: QUIET,
      stderr: "ignore",
    }),
  );
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 300_000,
    });
    const text = content.map((part) => part.text).join("\n");
    if (isError) throw new Error(`${label}, ${name}: ${text.slice(0, 500)}`);
    return text;
  }
  const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  return { call, tools, folder, close: () => client.close().finally(folder.close) };
}

/** Gives the tokens and the median step for each list. */
export async function measurePeer(peer, lists) {
  const { label, look, act } = peer;
  const { call, tools, folder, close } = await connectPeer(peer);
  try {
    const results = {};
    for (const list of lists) {
      let seen;
      const ms = await median(list.runs, async () => {
        seen = await look(call, list.url);
        await think();
        const [ms, box] = await timed(() => act(call, seen, folder.path));
        if (!/checked/.test(box)) throw new Error(`${label} did not complete the to-do: ${box}`);
        return ms;
      });
      results[list.rows] = { tokens: tokens(JSON.stringify(tools)).length + tokens(seen).length, ms };
    }
    return results;
  } finally {
    await close();
  }
}
