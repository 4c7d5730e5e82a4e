import "antd/dist/reset.css";
import { App } from "antd";
import { PlingProvider } from "plingside/react";
import { createRoot } from "react-dom/client";
import { Invoices } from "./invoices.jsx";

createRoot(document.querySelector("#app")).render(
  <PlingProvider app="invoices" markup>
    <App style={{ padding: 24 }}>
      <Invoices />
    </App>
  </PlingProvider>,
);
