import "./main.css";
import { plingPlugin } from "plingside/vue";
import { createApp } from "vue";
import LoanList from "./loan-list.vue";

createApp(LoanList).use(plingPlugin, { app: "loans" }).mount("#app");
