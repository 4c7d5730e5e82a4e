<script setup>
import { useAgentState } from "plingside/vue";
import { ref } from "vue";

const count = ref(0);
useAgentState("count", count);
</script>

<template>
  <button v-tool="'Count up'" type="button" @click="count++">Vue</button>
</template>
