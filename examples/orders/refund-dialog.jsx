import { useScope, useTool } from "plingside/react";
import { useEffect, useRef, useState } from "react";
import { money, REASONS } from "./words.js";

export function RefundDialog({ order, onChange, onClose }) {
  const dialog = useRef();
  const [reason, setReason] = useState("damaged");
  useEffect(() => dialog.current.showModal(), []);
  const formRef = useScope({ id: "refund_dialog", label: `Refund of order ${order.id}` });
  const reasonRef = useTool({ id: "refund_reason", desc: "Choose the reason for the refund" });
  const cancelRef = useTool({ id: "cancel_refund", desc: "Close the dialog without a refund", kind: "read" });
  const sendRef = useTool({ id: "send_refund", desc: `Refund order ${order.id}`, kind: "danger" });

  function submit(event) {
    event.preventDefault();
    onChange(order, "refund", reason);
    onClose();
  }

  return (
    <dialog ref={dialog} className="card" aria-labelledby="refund-title" onClose={onClose}>
      <form ref={formRef} onSubmit={submit}>
        <h2 id="refund-title">Refund order #{order.id}</h2>
        <p className="muted">
          {order.customer} gets {money(order.total)} back. This cannot be undone.
        </p>
        <label htmlFor="reason">Reason</label>
        <select
          id="reason"
          ref={reasonRef}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        >
          {Object.entries(REASONS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <footer>
          <button ref={cancelRef} type="button" onClick={onClose}>
            Cancel
          </button>
          <button ref={sendRef} type="submit" className="primary">
            Refund {money(order.total)}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
