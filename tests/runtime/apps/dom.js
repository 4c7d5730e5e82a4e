// The app without a framework. `declare` is how its two variants differ.
import { debounce, functionTools, initial, PHONE, save } from "./shared.js";

export function mount(pling, declare) {
  const state = initial();
  window.model = () => state;
  document.body.innerHTML = `
    <ul></ul>
    <input id="name"> <select id="size"><option value="s">Small</option><option value="l">Large</option></select>
    <fieldset id="speed">
      <label><input type="radio" name="speed" value="slow" checked>Slow</label>
      <label><input type="radio" name="speed" value="fast">Fast</label>
    </fieldset>
    <input id="day" type="date"> <div id="notes" contenteditable></div> <div id="city">City <input></div>
    <input id="search"> <output id="found"></output> <output id="phone">${PHONE}</output>
    <button id="save">Save</button> <p role="status"></p>
    <div id="page"><button>Confirm</button></div> <button id="ask">Ask</button>
    <dialog id="dialog"><button>Confirm</button></dialog>`;
  const $ = (selector) => document.querySelector(selector);
  const rows = new Map();

  function set(changes) {
    Object.assign(state, changes);
    $("#found").textContent = state.found;
    $("[role=status]").textContent = state.status;
    if (state.isAsking) $("dialog").showModal();
    else $("dialog").close();
    if (changes.tasks) $("ul").replaceChildren(...state.tasks.map((task) => rows.get(task)));
  }

  for (const task of state.tasks) {
    const row = document.createElement("li");
    row.innerHTML = `<input type="checkbox"><span>${task.text}</span><button>Star</button><button>Delete</button>`;
    const [box, text, star, remove] = row.children;
    rows.set(task, row);
    box.onchange = () => {
      task.done = box.checked;
      state.toggles++;
    };
    remove.disabled = task.id === "t2";
    remove.onclick = () => set({ tasks: state.tasks.filter((other) => other !== task) });
    declare.record(row, task, { text, done: box });
    declare.tool(box, { id: `toggle@${task.id}`, desc: "Complete a task" });
    declare.tool(star, `Star ${task.text}`);
    declare.tool(remove, { id: "remove", desc: "Delete a task", kind: "danger" });
  }
  for (const id of ["name", "size", "speed", "day", "notes", "city"]) {
    $(`#${id}`).oninput = ({ target }) => set({ [id]: target.value ?? target.textContent });
    declare.tool($(`#${id}`), { id, desc: `Set the ${id}` });
  }
  $("#search").oninput = ({ target }) => debounce(() => set({ found: target.value }));
  $("#save").onclick = async () => set({ status: await save() });
  $("#ask").onclick = () => set({ isAsking: true });
  for (const id of ["page", "dialog"]) {
    $(`#${id} button`).onclick = () => set({ confirmed: id, isAsking: false });
    declare.scope($(`#${id}`), id);
    declare.tool($(`#${id} button`), "Confirm it");
  }
  declare.scope($("ul"), "task_list");
  declare.tool($("#search"), { id: "search", desc: "Search", kind: "read" });
  declare.tool($("#save"), "Save the form");
  declare.tool($("#ask"), { id: "ask", desc: "Ask", confirm: true });
  declare.state($("#found"), "found");
  declare.state($("#phone"), "phone", "masked");
  for (const tool of functionTools(() => state, set)) pling.action(tool);
  set({ tasks: state.tasks });
}
