// Both adapters on a server, where there is no document.
import { PlingProvider, useTool } from "plingside/react";
import { plingPlugin, useAgentState } from "plingside/vue";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { createSSRApp } from "vue";
import { renderToString as renderVue } from "vue/server-renderer";

const Button = () => createElement("button", { type: "button", ref: useTool("Save") }, "React");
const app = createSSRApp({
  setup: () => useAgentState("count", 0),
  template: `<button v-tool="'Save'">Vue</button>`,
});
console.log(renderToString(createElement(PlingProvider, null, createElement(Button))));
console.log(await renderVue(app.use(plingPlugin)));
