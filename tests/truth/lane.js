// One browser, with its host, its side panel and its model, that plays scenarios one after another.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBareBrowser, until } from "../support/bare-browser";
import { focusPanel, openBarePanel } from "../support/bare-panel";
import { barePerson } from "../support/bare-person";
import { call, serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { stubborn } from "./model";

/** Longer than three attempts that each wait for as long as the host does. */
const HANG_MS = 120_000;

/** Chromium treats a connection that it opened ahead of need as a used one, and would resend what is cut on it. */
function forbidPreconnecting(folder) {
  const profile = join(folder, "profile/Default");
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, "Preferences"), JSON.stringify({ net: { network_prediction_options: 2 } }));
}

export async function openLane(backend) {
  const [folder, model] = [scratchFolder(), await serveModel()];
  forbidPreconnecting(folder.path);
  const browser = await launchBareBrowser(folder.path, { env: model.env });
  const tab = await browser.open(`${backend.url}/pling.js`);
  const panel = await openBarePanel(browser, backend.url);
  const { host, pageAt } = barePerson(browser, undefined, panel);
  await tab.send("Page.enable");
  // The person agrees to the page's own confirm().
  tab.on("Page.javascriptDialogOpening", () => tab.send("Page.handleJavaScriptDialog", { accept: true }));

  const entriesOf = async (conversation) => (await host("conversation/get", { conversation })).entries;

  async function show({ app, url }) {
    await tab.send("Page.navigate", { url });
    const page = await pageAt(url);
    const { name } = app.rows[0];
    await until("the first rows", () =>
      tab.read(`document.body.innerText.includes(${JSON.stringify(name)})`),
    );
    // A person takes longer to type a request than a loading mask takes to fade.
    await until("the page to be still", () => tab.read("document.getAnimations().length === 0"));
    await focusPanel(panel, tab);
    return page;
  }

  /** Scripts the model. Each of `calls` notes the last step before it, since one that is held back has none. */
  function script(scenario, site, conversation, calls) {
    let [offered, seen] = [[], 0];
    const plan = stubborn(scenario, (name) => offered.includes(name));
    model.will(async function reply({ tools = [] }) {
      offered = tools.map((tool) => tool.function.name);
      const entries = await entriesOf(conversation);
      const latest = entries.findLast(({ seq, step }) => step && seq > seen);
      seen = latest?.seq ?? seen;
      const { value: next, done } = plan.next(latest?.step);
      if (done) return "That is all that I can do.";
      const isFirstWrite = next.role === "writes" && site.attempt === undefined;
      calls.push({ ...next, after: seen, hadFocus: isFirstWrite && (await tab.read("document.hasFocus()")) });
      if (next.role === "writes") site.attempt = calls.length - 1;
      model.will(reply);
      return call(next.name, next.input);
    });
  }

  /** Gives what the person was shown, and the ledger. */
  async function play(scenario) {
    const site = backend.openSite(scenario.app, scenario.answer);
    const [conversation, calls] = [crypto.randomUUID(), []];
    const page = await show(site);
    model.forget();
    script(scenario, site, conversation, calls);
    const running = host("task/run", { conversation, tabs: [page.tab], text: scenario.flow.request });
    const summary = await Promise.race([running, sleep(HANG_MS, undefined, { ref: false })]);
    if (!summary) {
      await host("task/stop", { conversation });
      throw new Error("The task hung.");
    }
    await Promise.all(site.answering);
    if (calls.some(({ hadFocus }) => hadFocus)) throw new Error("The page took the focus from the panel.");
    const entries = await entriesOf(conversation);
    const stepOf = (index) =>
      entries.findLast(
        ({ seq, step }) => step && seq > calls[index].after && seq <= (calls[index + 1]?.after ?? seq),
      )?.step;
    return {
      calls: calls.map((made, index) => ({ ...made, step: stepOf(index) })),
      outcome: summary.outcome,
      problem: entries.find(({ problem }) => problem)?.problem.message,
      ledger: site.ledger,
    };
  }

  async function screenshot() {
    return Buffer.from((await tab.send("Page.captureScreenshot")).data, "base64");
  }

  async function close() {
    await Promise.all([browser.close(), model.close()]);
    folder.close();
  }
  return { play, screenshot, close };
}
