import { mount } from "./dom.js";

function mark(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(`data-pling-${name}`, value);
  }
}

mount(window.pling, {
  tool(element, tool) {
    const { id, ...rest } = typeof tool === "string" ? { id: tool } : tool;
    mark(element, { tool: id, ...rest });
  },
  record(element, { id }, fields) {
    mark(element, { record: id });
    for (const [field, holder] of Object.entries(fields)) mark(holder, { field });
  },
  scope: (element, scope) => mark(element, { scope }),
  state: (element, state, sensitive) => mark(element, { state, sensitive }),
});
