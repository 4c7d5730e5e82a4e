import Vue from "vue2";
import { createInstance } from "./instance.js";
import { fieldsOf, isLocked, removeOf, tasks, toggleOf } from "./tasks.js";

const pling = createInstance();
const directive = (declare) => ({
  inserted: (element, { value }) => Object.assign(element, { undo: declare(element, value) }),
  unbind: (element) => element.undo(),
});
Vue.prototype.$pling = pling;
Vue.directive("tool", directive(pling.tool));
Vue.directive(
  "record",
  directive((_, task) => pling.record(task.id, () => fieldsOf(task))),
);

new Vue({
  data: { list: tasks() },
  render(h) {
    const button = (value, attrs, click, text) =>
      h("button", { directives: [{ name: "tool", value }], attrs, on: { click } }, text);
    const row = (task, index) =>
      h("li", { key: task.id, directives: [{ name: "record", value: task }] }, [
        button(
          toggleOf(task),
          { "aria-pressed": `${task.done}` },
          () => this.$set(task, "done", !task.done),
          task.text,
        ),
        button(removeOf(task), { disabled: isLocked(task) }, () => this.list.splice(index, 1), "Delete"),
      ]);
    return h("ul", { attrs: { "data-pling-scope": "tasks" } }, this.list.map(row));
  },
}).$mount("#app");
