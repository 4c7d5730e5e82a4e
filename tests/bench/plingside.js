// Our side: the built extension and host, with a scripted model that notes when it replies and is asked again.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { launchBareBrowser, until } from "../support/bare-browser";
import { barePerson } from "../support/bare-person";
import { call, serveModel } from "../support/model";
import { residentMB, scratchFolder } from "../support/program";
import { median, think, tokensOf } from "./measure";

/** The share of a request that starts as the one before it did. */
function sharedPrefix(before, request) {
  const [old, now] = [tokensOf(before), tokensOf(request)];
  return now.findIndex((token, index) => token !== old[index]) / now.length;
}

export async function measurePlingside(lists) {
  const [folder, model] = [scratchFolder(), await serveModel()];
  const browser = await launchBareBrowser(folder.path, { env: model.env });
  const [person, tab] = [barePerson(browser), await browser.open("about:blank", true)];

  /** Runs a task on a newly loaded page. Gives its requests, and the time from the first reply to the second request. */
  async function run({ url, rows }, text, calls) {
    await tab.send("Page.navigate", { url: "about:blank" });
    await until("the last page to go", async () => (await person.host("page/list")).length === 0);
    await tab.send("Page.navigate", { url });
    const page = await person.pageAt(url);
    const times = [];
    const [first, ...later] = [...calls, "Done."].map(
      (reply) => () => times.push(performance.now()) && reply,
    );
    model.will(() => think().then(first), ...later);
    const { outcome } = await person.host("task/run", { conversation: randomUUID(), tabs: [page.tab], text });
    assert.equal(outcome, "done");
    assert.ok(await tab.read(`document.querySelector("[data-pling-record=t${rows}] input").checked`));
    const title = await tab.read(`document.querySelector("[data-pling-record=t${rows}] .text").textContent`);
    const requests = model.requests.splice(0);
    assert.match(
      requests[0].messages.at(-1).content,
      new RegExp(`\\[t${rows}\\].*done=false.*${title}.*priority=`),
    );
    return { requests, ms: times[1] - times[0] };
  }

  try {
    const results = {};
    for (const list of lists) {
      let task;
      const ms = await median(list.runs, async () => {
        task = await run(list, "Complete the last to-do", [call("toggle", { record: `t${list.rows}` })]);
        return task.ms;
      });
      results[list.rows] = { tokens: tokensOf(task.requests[0]).length, ms };
    }
    const { requests } = await run(lists[0], "Complete the last two to-dos, rename the first and add bread", [
      call("toggle", { record: "t24" }),
      call("toggle", { record: "t23" }),
      call("edit", { record: "t1", text: "Buy oat milk" }),
      call("add", { text: "Buy bread" }),
    ]);
    const prefix = Math.min(
      ...requests.slice(1).map((request, index) => sharedPrefix(requests[index], request)),
    );
    const { product } = await browser.send("Browser.getVersion");
    return { results, prefix, product, workedMB: residentMB(browser.hosts().at(-1)) };
  } finally {
    await Promise.all([browser.close(), model.close()]);
    folder.close();
  }
}
