// Tasks that write, in several windows at once, while something breaks in the middle of each.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/bare-browser";
import { SLOW_MS } from "./ledger";
import { STREAM_FAULTS } from "./model";
import { seeded } from "./rig";

async function leaveAndReturn({ tab, origin }) {
  await tab.send("Page.navigate", { url: `${origin}/away` });
  await until("the other page", () =>
    tab.read("document.title === 'Away' && document.readyState === 'complete'"),
  );
  await tab.read("history.back()").catch(() => {});
}

async function hide({ browser, tab }) {
  const { windowId } = await browser.send("Browser.getWindowForTarget", { targetId: tab.targetId });
  const show = (windowState) =>
    browser.send("Browser.setWindowBounds", { windowId, bounds: { windowState } });
  await show("minimized");
  return () => show("normal");
}

/** Each may give its undo, for when the task has ended. */
export const BROWSER_FAULTS = {
  async "kill the host"({ browser, person }) {
    // Only a host that has just answered is sure to be the one with that id.
    await until("a host", () => person.host("page/list"));
    process.kill(browser.hosts().at(-1), "SIGKILL");
  },
  async "stop the worker"({ tab }) {
    await tab.send("ServiceWorker.enable");
    await tab.send("ServiceWorker.stopAllWorkers");
  },
  "reload the extension": ({ browser }) => browser.loadExtension(),
  "reload the page": ({ tab }) => tab.send("Page.reload"),
  "go to another origin": ({ tab, other }) => tab.send("Page.navigate", { url: `${other}/` }),
  "close the tab": ({ tab }) => tab.close(),
  "restore from the back/forward cache": leaveAndReturn,
  "hide the tab": hide,
};

export const FAULTS = [...Object.keys(BROWSER_FAULTS), ...Object.keys(STREAM_FAULTS)];

/** Gives the tab, unless the fault took it away from its page. */
export async function tabAfter(fault, { person, tab, page }) {
  if (fault !== "go to another origin" && fault !== "close the tab") return tab;
  await tab.close().catch(() => {});
  await until("the tab to close", async () =>
    (await person.host("page/list")).every((one) => one.tab !== page.tab),
  );
  return undefined;
}

/** Drives tasks until the backends have taken `writes` and every fault has struck. Gives how often each did. */
export async function driveFaults(rig, { seed, writes, lanes, longestTask }) {
  const { browser, person } = await rig.launch();
  const struck = Object.fromEntries(FAULTS.map((name) => [name, 0]));
  let [turn, oneAtATime] = [seed, Promise.resolve()];
  // About how long a step takes on this machine, so that faults fall all over one.
  let stepMs = 150;

  /** Arms a task's fault, to strike around one of its writes. Gives the way to wait for it. */
  function arm(task, at, scene, random) {
    const name = FAULTS[turn++ % FAULTS.length];
    const delay = random(Math.ceil(stepMs) + (task.writes[at].note.startsWith("plain") ? 0 : SLOW_MS));
    let striking;
    task.beforeReply = (sent, response) => {
      if (sent === 0) task.started = performance.now();
      else if (sent === 1 && !striking)
        stepMs = Math.min(0.8 * stepMs + 0.2 * (performance.now() - task.started), 1000);
      if (sent !== at || striking) return false;
      struck[name]++;
      if (STREAM_FAULTS[name]) {
        striking = STREAM_FAULTS[name](response) || true;
        return true;
      }
      striking = sleep(delay).then(() => {
        oneAtATime = oneAtATime.then(() => BROWSER_FAULTS[name](scene));
        return oneAtATime;
      });
      return false;
    };
    return async () => {
      const undo = await striking;
      if (typeof undo === "function") await undo();
      return name;
    };
  }

  async function lane(index) {
    const random = seeded(seed * 100 + index);
    const [origin, other] = index % 2 ? rig.origins.toReversed() : rig.origins;
    const url = `${origin}/?lane=${index}`;
    let tab;
    while (rig.writes.length < writes || Object.values(struck).includes(0)) {
      tab ??= await browser.open(url, true);
      const page = await person.pageAt(url);
      const count = 2 + random(longestTask - 1);
      const at = random(count);
      const kindOf = (n) => (n === at ? ["late", "held", "plain"][random(3)] : random(10) ? "plain" : "bad");
      const task = rig.plan(origin, count, random, kindOf);
      const ended = arm(task, at, { browser, person, tab, origin, other }, random);
      await rig.run(person, page.tab, task);
      const fault = await ended();
      await rig.readBack(person, task);
      tab = await tabAfter(fault, { person, tab, page });
    }
  }
  await Promise.all(Array.from({ length: lanes }, (_, index) => lane(index)));
  return struck;
}
