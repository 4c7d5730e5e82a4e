import { useAgentState, useScope, useTool } from "plingside/react";
import { useState } from "react";
import { CARRIERS } from "./words.js";

export function Details({ order, onChange, onClose }) {
  const [carrier, setCarrier] = useState(order.carrier);
  const [note, setNote] = useState(order.note);
  useAgentState("openOrder", { id: order.id, carrier: order.carrier, note: order.note });
  const carrierRef = useTool({ id: "choose_carrier", desc: "Choose the open order's carrier, then confirm" });
  const noteRef = useTool({ id: "write_note", desc: "Write the open order's delivery note, then confirm" });
  return (
    <aside className="card details" ref={useScope({ id: "details", label: `Order ${order.id}` })}>
      <h2>
        #{order.id} {order.customer}
      </h2>
      <button
        ref={useTool({ desc: "Close", kind: "read" })}
        type="button"
        className="quiet"
        onClick={onClose}
      >
        Close
      </button>
      <Setting
        id="carrier"
        label="Carrier"
        isChanged={carrier !== order.carrier}
        onConfirm={() => onChange(order, "carrier", carrier)}
      >
        <select
          id="carrier"
          ref={carrierRef}
          value={carrier}
          onChange={(event) => setCarrier(event.target.value)}
        >
          {Object.entries(CARRIERS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Setting>
      <Setting
        id="note"
        label="Delivery note"
        isChanged={note !== order.note}
        onConfirm={() => onChange(order, "note", note)}
      >
        <input
          id="note"
          ref={noteRef}
          maxLength={120}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      </Setting>
    </aside>
  );
}

/** Both buttons are declared as "Confirm". Their regions tell them apart: carrier_confirm and note_confirm. */
function Setting({ id, label, isChanged, onConfirm, children }) {
  const confirmRef = useTool({
    desc: "Confirm",
    available: () => isChanged || "Nothing has been changed yet.",
  });
  return (
    <section ref={useScope({ id, label })}>
      <label htmlFor={id}>{label}</label>
      {children}
      <button ref={confirmRef} type="button" disabled={!isChanged} onClick={onConfirm}>
        Confirm
      </button>
    </section>
  );
}
