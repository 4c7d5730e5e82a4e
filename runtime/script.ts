// The entry of pling.js: one runtime that reads markup, as `window.pling`.
import { createPling, sensitive } from "./index.ts";

// An element with the id "pling" is `window.pling` too, but not as a property of the window itself.
if (!Object.hasOwn(window, "pling")) {
  const pling = createPling({ app: document.currentScript?.dataset.app, markup: true });
  Object.assign(window, { pling: { ...pling, sensitive, createPling } });
}
