import { sampleTasks } from "../common/tasks.js";

const list = document.querySelector(".tasks");
const composer = document.querySelector(".composer");
const filters = document.querySelector(".filters");

/** Every task with its row, in order. The filter decides which rows are in the list. */
const rows = new Map();
let filter = "all";
let lastId = 0;

function render() {
  let next = null;
  for (const [task, row] of [...rows].reverse()) {
    if (filter !== "all" && task.done !== (filter === "done")) row.remove();
    else next = row.isConnected ? row : list.insertBefore(row, next);
  }
  const open = [...rows.keys()].filter((task) => !task.done).length;
  document.querySelector("#summary").textContent = `${open} open, ${rows.size - open} done`;
}

function rename(task, text) {
  const row = rows.get(task);
  task.text = text.trim() || task.text;
  row.dataset.plingLabel = task.text;
  row.querySelector("span.text").textContent = task.text;
  row.querySelector("[type=checkbox]").ariaLabel = task.text;
}

function startEditing(task) {
  const title = rows.get(task).querySelector("span.text");
  const editor = Object.assign(document.createElement("input"), {
    className: "text",
    value: task.text,
    ariaLabel: "Task",
  });
  editor.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape") editor.value = task.text;
    if (!isComposing && (key === "Enter" || key === "Escape")) editor.blur();
  });
  editor.addEventListener("blur", () => {
    rename(task, editor.value);
    title.hidden = false;
    editor.remove();
  });
  title.hidden = true;
  title.after(editor);
  editor.focus();
}

function addRow(task) {
  const row = document.querySelector("#task").content.firstElementChild.cloneNode(true);
  const [checkbox, badge, edit] = ["[type=checkbox]", ".badge", ".edit"].map((part) =>
    row.querySelector(part),
  );
  rows.set(task, row);
  lastId++;
  row.dataset.plingRecord = task.id;
  rename(task, task.text);
  badge.textContent = task.priority;
  badge.classList.add(task.priority);
  checkbox.checked = task.done;
  checkbox.addEventListener("change", () => {
    task.done = checkbox.checked;
    render();
  });
  edit.addEventListener("click", () => startEditing(task));
  row.querySelector(".remove").addEventListener("click", () => {
    rows.delete(task);
    row.remove();
    render();
  });

  // Attributes declare the rest. Editing takes a person three gestures, so it is declared as one function.
  window.pling?.tool(edit, {
    id: "edit",
    desc: "Rename a task",
    params: [{ name: "text", minLength: 1 }],
    run: ({ text }) => rename(task, text),
  });
  return row;
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = composer.elements.text.value.trim();
  if (!text) return;
  const row = addRow({ id: `t${lastId + 1}`, text, done: false, priority: "medium" });
  composer.reset();
  render();
  row.scrollIntoView({ block: "nearest" });
});

window.pling?.tool(composer, {
  id: "add",
  desc: "Add a task",
  params: [{ name: "text", minLength: 1 }],
  examples: ["Add a task to buy bread"],
  run({ text }) {
    composer.elements.text.value = text;
    composer.requestSubmit();
  },
});

filters.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  filter = target.value;
  filters.dataset.plingValue = filter;
  for (const button of filters.elements) button.ariaPressed = String(button === target);
  render();
});

sampleTasks().forEach(addRow);
render();
