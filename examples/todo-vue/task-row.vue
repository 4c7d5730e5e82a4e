<script setup>
import { ref } from "vue";

const text = defineModel("text");
const done = defineModel("done");
defineProps({ priority: String });
defineEmits(["remove"]);

const isEditing = ref(false);
const vFocus = { mounted: (input) => input.focus() };

function rename(newText) {
  text.value = newText.trim() || text.value;
  isEditing.value = false;
}

function onKey({ key, isComposing, target }) {
  if (key === "Escape") target.value = text.value;
  if (!isComposing && (key === "Enter" || key === "Escape")) target.blur();
}

// Editing takes a person three gestures, so it is declared as one function.
const editTool = {
  id: "edit",
  desc: "Rename a task",
  params: [{ name: "text", minLength: 1 }],
  run: (input) => rename(input.text),
};
</script>

<template>
  <li>
    <input
      v-model="done"
      v-tool="{ id: 'toggle', desc: 'Complete or reopen a task', examples: ['Mark the last task as done'] }"
      type="checkbox"
      :aria-label="text"
    >
    <input
      v-if="isEditing"
      v-focus
      class="text"
      aria-label="Task"
      :value="text"
      @keydown="onKey"
      @blur="rename($event.target.value)"
    >
    <span v-else class="text">{{ text }}</span>
    <span class="badge" :class="priority">{{ priority }}</span>
    <button v-tool="editTool" class="quiet" type="button" @click="isEditing = true">Edit</button>
    <button
      v-tool="{ id: 'remove', desc: 'Delete a task', kind: 'danger' }"
      class="quiet"
      type="button"
      @click="$emit('remove')"
    >
      Delete
    </button>
  </li>
</template>
