import "element-plus/dist/index.css";
import ElementPlus from "element-plus";
import { plingPlugin } from "plingside/vue";
import { createApp } from "vue";
import ProductList from "./product-list.vue";

createApp(ProductList).use(ElementPlus).use(plingPlugin, { app: "products" }).mount("#app");
