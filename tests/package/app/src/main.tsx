// Every entry of the package, as a site would use it. Each runtime has one action that counts up.
import "plingside/pling.js";
import { createPling } from "plingside";
import { PlingProvider, useAgentState, useTool } from "plingside/react";
import { plingPlugin } from "plingside/vue";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { createApp } from "vue";
import Counter from "./count-button.vue";

let count = 0;
const pling = createPling({ app: "plain" });
const button = document.querySelector("#plain") as HTMLElement;
button.onclick = () => count++;
pling.tool(button, "Count up");
pling.state("count", () => count);
// @ts-expect-error The package's types know the kinds.
pling.tool(button, { desc: "Never", kind: "harmless" })();

createApp(Counter).use(plingPlugin, { app: "vue" }).mount("#vue");

function ReactCounter() {
  const [count, setCount] = useState(0);
  useAgentState("count", count);
  return (
    <button ref={useTool("Count up")} type="button" onClick={() => setCount(count + 1)}>
      React
    </button>
  );
}

createRoot(document.querySelector("#react") as HTMLElement).render(
  <StrictMode>
    <PlingProvider app="react">
      <ReactCounter />
    </PlingProvider>
  </StrictMode>,
);
