// Hydrates what a server rendered, under StrictMode.
import { createRoot, hydrateRoot } from "react-dom/client";
import { app } from "./react-app.jsx";

const container = document.querySelector("#app");
let root = hydrateRoot(container, app);
window.unmount = () => root.unmount();
window.start = () => {
  root = createRoot(container);
  root.render(app);
};
