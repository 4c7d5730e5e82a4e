// One bare browser for a file's cases, each a small page that is judged by the gate. Pop-ups are blocked, as for a person.
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchBareBrowser } from "../support/bare-browser";
import { barePerson } from "../support/bare-person";
import { STILL } from "../support/browser";
import { scratchFolder } from "../support/program";
import { servePages } from "../support/site";

export const RUNTIME = '<script src="/pling.js"></script>';

/** Longer than any test, so that a slow machine cannot let the answer in. */
export const NEVER_MS = 600_000;

/** An address that answers as its options say. `status: 0` cuts the connection. */
export const api = (options = {}) => `/api?${new URLSearchParams(options)}`.replaceAll("'", "%27");

export const post = (options, init = "") => `fetch('${api(options)}', { method: 'POST', ${init} })`;

function answer(request, response) {
  const query = new URL(request.url, "http://site").searchParams;
  const { status = 200, ms = 0, body = "{}", ...headers } = Object.fromEntries(query);
  const type = body.startsWith("<") ? "text/html" : "application/json";
  setTimeout(() => {
    if (status === "0") request.socket.end("no answer");
    else response.writeHead(Number(status), { "content-type": type, ...headers }).end(body);
  }, Number(ms)).unref();
}

export function gateForFile(shared = {}, { args = [] } = {}) {
  const pages = { "/api": answer, ...shared };
  let [folder, site, browser, person] = [];
  let count = 0;
  const spareTabs = [];
  beforeAll(async () => {
    [folder, site] = [scratchFolder(), await servePages(pages)];
    browser = await launchBareBrowser(folder.path, { args: [STILL, ...args] });
    await browser.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder.path });
    person = barePerson(browser);
    await person.host("page/list");
  });
  afterAll(async () => {
    await Promise.all([browser.close(), site.close()]);
    folder.close();
  });

  /** A window is most of a case's work, so it goes on to the next, unless the case leaves it covered, held or closed. */
  return async function open(html, { ownWindow = false } = {}) {
    const path = `/${++count}`;
    pages[path] = html;
    const spare = !ownWindow && spareTabs.pop();
    const tab = spare || (await browser.open(site.url + path, true));
    if (spare) await tab.send("Page.navigate", { url: site.url + path });
    onTestFinished(async ({ task }) => {
      if (ownWindow || task.result.state === "fail") await tab.close().catch(() => {});
      else spareTabs.push(tab);
    });
    const page = await person.pageAt(site.url + path);
    const conversation = `case-${count}`;
    const entries = async () => (await person.host("conversation/get", { conversation })).entries;
    return {
      tab,
      page,
      conversation,
      host: person.host,
      entries,
      /** Gives the step, with all that it tells as one text. */
      async run(capability = "go", input = {}) {
        await person.host("action/run", { conversation, page: page.key, capability, input });
        const all = await entries();
        const { step } = all.findLast((entry) => entry.step);
        const changes = (step.changes ?? []).map(({ kind, record, name, to }) =>
          [kind, record?.id, name, to].filter((part) => part !== undefined).join(" "),
        );
        const told = [step.message, ...changes].filter(Boolean).join("; ");
        return { ...step, told, outcome: all.at(-1).summary.outcome };
      },
    };
  };
}
