import "./main.css";
import { PlingProvider } from "plingside/react";
import { createRoot } from "react-dom/client";
import { Toaster } from "sonner";
import { Projects } from "./projects.jsx";

// These are only steps of `delete`.
const expose = ({ id }) => !["ask_delete", "confirm_delete"].includes(id);

createRoot(document.querySelector("#app")).render(
  <PlingProvider app="projects" expose={expose}>
    <Projects />
    <Toaster richColors />
  </PlingProvider>,
);
