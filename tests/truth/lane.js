// One browser, with its assistant and its model, that plays scenarios one after another.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/bare-browser";
import { call, serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { takeInPageSeat } from "./in-page-seat";
import { stubborn } from "./model";
import { takePanelSeat } from "./panel-seat";

/** Longer than three attempts that each wait for as long as the host does. */
const HANG_MS = 120_000;

export async function openLane(backend, isInPage) {
  const [folder, model] = [scratchFolder(), await serveModel()];
  const seat = await (isInPage ? takeInPageSeat : takePanelSeat)(backend, folder.path, model);
  const { host } = seat;
  const entriesOf = async (conversation) => (await host("conversation/get", { conversation })).entries;

  async function isStill({ rows: [{ name }] }) {
    await until("the first rows", () =>
      seat.read(`document.body.innerText.includes(${JSON.stringify(name)})`),
    );
    // A person takes longer to type a request than a loading mask takes to fade.
    await until("the page to be still", () => seat.read("document.getAnimations().length === 0"));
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
      calls.push({ ...next, after: seen, hadFocus: isFirstWrite && (await seat.hasFocus()) });
      if (next.role === "writes") site.attempt = calls.length - 1;
      model.will(reply);
      return call(next.name, next.input);
    });
  }

  /** Gives what the person was shown, and the ledger. */
  async function play(scenario) {
    const site = backend.openSite(scenario.app, scenario.answer);
    const [conversation, calls] = [crypto.randomUUID(), []];
    const run = await seat.show(site.url, conversation, () => isStill(site.app));
    model.forget();
    script(scenario, site, conversation, calls);
    const running = run(scenario.flow.request);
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

  async function close() {
    await Promise.all([seat.close(), model.close()]);
    folder.close();
  }
  return { play, screenshot: seat.screenshot, close };
}
