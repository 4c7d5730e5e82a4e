// Long lists in the DOM, and how long the runtime takes over them.
import { readFileSync } from "node:fs";
import { installClient } from "../runtime/client.mjs";

/** Runs in the page: a 360 px list of 60 px rows, each with three fields and three actions. */
function buildList({ rows, adapter }) {
  const declare = (attributes) => (adapter === "markup" ? attributes : "");
  const row = (_, n) => `<li style="height:60px" ${declare(`data-pling-record="t${n}"`)}>
    <input type="checkbox" ${declare('data-pling-tool="toggle" data-pling-desc="Complete a task" data-pling-field="done"')}>
    <span ${declare('data-pling-field="text"')}>Do the task number ${n}</span>
    <span ${declare('data-pling-field="priority"')}>low</span>
    <button ${declare('data-pling-tool="edit" data-pling-desc="Edit a task"')}>Edit</button>
    <button ${declare('data-pling-tool="remove" data-pling-desc="Delete a task" data-pling-kind="danger"')}>Delete</button></li>`;
  document.body.innerHTML = `<ul style="height:360px;overflow:auto" data-pling-scope="task_list">
    ${Array.from({ length: rows }, row).join("")}</ul>`;
  if (adapter === "markup") return;
  for (const [n, item] of document.querySelectorAll("li").entries()) {
    const task = { id: `t${n}`, text: `Do the task number ${n}`, done: false, priority: "low" };
    const [box, , , edit, remove] = item.children;
    box.onchange = () => Object.assign(task, { done: box.checked });
    pling.record(item, task);
    pling.tool(box, { id: "toggle", desc: "Complete a task" });
    pling.tool(edit, { id: "edit", desc: "Edit a task" });
    pling.tool(remove, { id: "remove", desc: "Delete a task", kind: "danger" });
  }
}

/** Runs in the page: median milliseconds from the request's event to the parsed response. */
async function measure({ rows, runs }) {
  const time = async (request, prepare = () => {}, times = runs) => {
    const samples = [];
    for (let run = 0; run < times; run++) {
      prepare(run);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 10)));
      const start = performance.now();
      const response = await client.ask(request);
      samples.push(performance.now() - start);
      if (!response.ok || response.result.error) throw new Error(JSON.stringify(response));
    }
    return Number(samples.sort((a, b) => a - b)[samples.length >> 1].toFixed(1));
  };
  const list = document.querySelector("ul");
  const describe = { method: "describe" };
  const toggle = { method: "invoke", capability: "toggle", input: { record: `t${rows - 1}` } };
  return {
    first: await time(describe, undefined, 1),
    describe: await time(describe),
    "after a row went": await time(describe, () => list.children[9].remove(), 5),
    "first search": await time({ ...describe, input: { query: "number 23" } }, undefined, 1),
    "first toggle": await time(toggle, undefined, 1),
    query: await time({ ...describe, input: { query: "number 23" } }, undefined, 5),
    "toggle, in view": await time(toggle, undefined, 7),
    "toggle, out of view": await time(toggle, () => list.scrollTo(0, 0), 7),
  };
}

export async function measureList(browser, rows, adapter, runs) {
  const page = await browser.newPage();
  await page.evaluate(installClient);
  await page.addScriptTag({ content: readFileSync("dist/pling.js", "utf8") });
  await page.evaluate(buildList, { rows, adapter });
  const times = await page.evaluate(measure, { rows, runs });
  await page.close();
  return times;
}
