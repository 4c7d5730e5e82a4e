// biome-ignore-all lint/correctness/useHookAtTopLevel: these are Vue composables, not React hooks.
import { plingPlugin, sensitive, useAgentState, useAgentTool } from "plingside/vue";
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";
import { debounce, functionTools, initial, PHONE, save } from "./shared.js";

const City = {
  props: ["modelValue"],
  emits: ["update:modelValue"],
  template: `<div>City <input :value="modelValue" @input="$emit('update:modelValue', $event.target.value)"></div>`,
};

const App = {
  components: { City },
  setup() {
    const state = reactive(initial());
    window.model = () => JSON.parse(JSON.stringify(state));
    const set = (changes) => Object.assign(state, changes);
    useAgentState("found", () => state.found);
    useAgentState("phone", sensitive(PHONE, "masked"));
    for (const tool of functionTools(() => state, set)) useAgentTool(tool);
    return { state, set, save, debounce, setter: (id) => ({ id, desc: `Set the ${id}` }) };
  },
  directives: { modal: (dialog) => dialog.showModal() },
  template: `
    <ul v-scope="'task_list'">
      <li v-for="task in state.tasks" :key="task.id" v-record="task">
        <input type="checkbox" v-model="task.done" @change="state.toggles++"
          v-tool="{ id: 'toggle@' + task.id, desc: 'Complete a task' }">
        <span>{{ task.text }}</span><button v-tool="'Star ' + task.text">Star</button>
        <button :disabled="task.id === 't2'" @click="set({ tasks: state.tasks.filter((other) => other !== task) })"
          v-tool="{ id: 'remove', desc: 'Delete a task', kind: 'danger' }">Delete</button>
      </li>
    </ul>
    <input id="name" v-model="state.name" v-tool="setter('name')">
    <select v-model="state.size" v-tool="setter('size')"><option value="s">Small</option><option value="l">Large</option></select>
    <fieldset v-tool="setter('speed')">
      <label><input type="radio" v-model="state.speed" value="slow">Slow</label>
      <label><input type="radio" v-model="state.speed" value="fast">Fast</label>
    </fieldset>
    <input type="date" v-model.lazy="state.day" v-tool="setter('day')">
    <div contenteditable @input="state.notes = $event.target.textContent" v-tool="setter('notes')"></div>
    <City v-model="state.city" v-tool="setter('city')" />
    <input @input="({ target }) => debounce(() => set({ found: target.value }))"
      v-tool="{ id: 'search', desc: 'Search', kind: 'read' }">
    <button @click="async () => set({ status: await save() })" v-tool="'Save the form'">Save</button>
    <p role="status">{{ state.status }}</p>
    <div v-scope="'page'"><button @click="set({ confirmed: 'page' })" v-tool="'Confirm it'">Confirm</button></div>
    <button @click="set({ isAsking: true })" v-tool="{ id: 'ask', desc: 'Ask', confirm: true }">Ask</button>
    <dialog v-if="state.isAsking" v-modal v-scope="'dialog'">
      <button @click="set({ confirmed: 'dialog', isAsking: false })" v-tool="'Confirm it'">Confirm</button>
    </dialog>`,
};

window.start = () => {
  const app = createApp(App).use(plingPlugin);
  app.mount(document.body);
  window.unmount = () => app.unmount();
};
window.start();
