import { createApp, h, ref, withDirectives } from "vue";
import { createInstance } from "./instance.js";
import { fieldsOf, isLocked, removeOf, tasks, toggleOf } from "./tasks.js";

const pling = createInstance();
const directive = (declare) => ({
  mounted: (element, { value }) => Object.assign(element, { undo: declare(element, value) }),
  unmounted: (element) => element.undo(),
});
const vTool = directive(pling.tool);
const vRecord = directive((_, task) => pling.record(task.id, () => fieldsOf(task)));

const list = ref(tasks());
function row(task) {
  const toggle = () => Object.assign(task, { done: !task.done });
  const remove = () => list.value.splice(list.value.indexOf(task), 1);
  const children = [
    withDirectives(h("button", { "aria-pressed": task.done, onClick: toggle }, task.text), [
      [vTool, toggleOf(task)],
    ]),
    withDirectives(h("button", { disabled: isLocked(task), onClick: remove }, "Delete"), [
      [vTool, removeOf(task)],
    ]),
  ];
  return withDirectives(h("li", { key: task.id }, children), [[vRecord, task]]);
}

createApp(() => h("ul", { "data-pling-scope": "tasks" }, list.value.map(row)))
  .provide(Symbol("router"), { registry: {} })
  .provide(Symbol("pling"), pling)
  .mount("#app");

// Upstream sets no global; these let a test declare more.
Object.assign(window, { standIn: pling, createStandIn: createInstance });
