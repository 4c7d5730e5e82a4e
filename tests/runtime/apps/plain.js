import { createPling, sensitive } from "plingside";
import { mount } from "./dom.js";

const pling = createPling();
mount(pling, {
  ...pling,
  state: (element, key, mode) =>
    pling.state(key, () => (mode ? sensitive(element.value, mode) : element.value)),
});
