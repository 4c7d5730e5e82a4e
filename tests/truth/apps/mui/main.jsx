import "./main.css";
import { CssBaseline } from "@mui/material";
import { PlingProvider } from "plingside/react";
import { createRoot } from "react-dom/client";
import { Members } from "./members.jsx";

createRoot(document.querySelector("#app")).render(
  <PlingProvider app="members">
    <CssBaseline />
    <Members />
  </PlingProvider>,
);
