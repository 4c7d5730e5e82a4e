import { PlingProvider } from "plingside/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Desk } from "./desk.jsx";
import "./orders.css";

// Opening the refund dialog is only a step of `refund`, so an agent is not offered it by itself.
const expose = ({ id }) => id !== "open_refund";

const response = await fetch("api/orders");
createRoot(document.querySelector("#app")).render(
  <StrictMode>
    <PlingProvider app="orders" expose={expose}>
      <Desk initialOrders={await response.json()} />
    </PlingProvider>
  </StrictMode>,
);
