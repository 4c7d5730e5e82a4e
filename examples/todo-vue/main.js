import { plingPlugin } from "plingside/vue";
import { createApp } from "vue";
import TaskList from "./task-list.vue";

createApp(TaskList).use(plingPlugin, { app: "todo" }).mount("#app");
