<script setup>
import { useAgentState } from "plingside/vue";
import { computed, nextTick, ref, useTemplateRef } from "vue";
import { sampleTasks } from "../common/tasks.js";
import TaskRow from "./task-row.vue";

const FILTERS = { all: "All", open: "Open", done: "Done" };

const tasks = ref(sampleTasks());
const filter = ref("all");
const draft = ref("");
const list = useTemplateRef("list");
let lastId = tasks.value.length;

const shown = computed(() =>
  tasks.value.filter((task) => filter.value === "all" || task.done === (filter.value === "done")),
);
const open = computed(() => tasks.value.filter((task) => !task.done).length);
useAgentState("filter", filter);

async function add(text) {
  if (!text.trim()) return;
  tasks.value.push({ id: `t${++lastId}`, text: text.trim(), done: false, priority: "medium" });
  draft.value = "";
  await nextTick();
  list.value.lastElementChild?.scrollIntoView({ block: "nearest" });
}

const addTool = {
  id: "add",
  desc: "Add a task",
  params: [{ name: "text", minLength: 1 }],
  examples: ["Add a task to buy bread"],
  run: ({ text }) => add(text),
};
</script>

<template>
  <main class="narrow">
    <h1>Tasks</h1>
    <p class="muted">{{ open }} open, {{ tasks.length - open }} done</p>
    <div class="card">
      <form v-tool="addTool" class="composer" @submit.prevent="add(draft)">
        <input v-model="draft" aria-label="New task" placeholder="What needs doing?" required>
        <button class="primary" type="submit">Add</button>
      </form>
      <fieldset
        v-tool="{ id: 'filter', desc: 'Filter the list', action: 'select', kind: 'read' }"
        class="filters"
        aria-label="Show"
      >
        <button
          v-for="(label, value) in FILTERS"
          :key="value"
          class="quiet"
          type="button"
          :value="value"
          :aria-pressed="filter === value"
          @click="filter = value"
        >
          {{ label }}
        </button>
      </fieldset>
      <ul ref="list" v-scope="{ id: 'task_list', label: 'Task list' }" class="tasks">
        <TaskRow
          v-for="task in shown"
          :key="task.id"
          v-model:text="task.text"
          v-model:done="task.done"
          v-record="task"
          :priority="task.priority"
          @remove="tasks.splice(tasks.indexOf(task), 1)"
        />
      </ul>
    </div>
  </main>
</template>
