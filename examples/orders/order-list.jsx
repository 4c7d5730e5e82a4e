import { useRecord, useScope, useTool } from "plingside/react";
import { useImperativeHandle, useRef, useState } from "react";
import { money, REASONS } from "./words.js";

const ROW_HEIGHT = 52;
const ROWS_SHOWN = 8;
const SPARE_ROWS = 2;

/** A virtual list: it renders the rows in view, and a few on either side. */
export function OrderList({ ref, orders, openId, ...handlers }) {
  const [scrollTop, setScrollTop] = useState(0);
  const listRef = useScope({ id: "orders", label: "Orders" });
  const rows = useRef();
  useImperativeHandle(ref, () => ({
    scrollToRow: (index) => rows.current.parentElement.scrollTo(0, (index - ROWS_SHOWN / 2) * ROW_HEIGHT),
  }));
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  return (
    <div className="card orders" ref={listRef} onScroll={(event) => setScrollTop(event.target.scrollTop)}>
      {orders.length === 0 && <p className="empty">No order matches.</p>}
      <ul ref={rows} style={{ height: orders.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
        {orders.slice(first, first + ROWS_SHOWN + 2 * SPARE_ROWS).map((order) => (
          <OrderRow key={order.id} order={order} isOpen={order.id === openId} {...handlers} />
        ))}
      </ul>
    </div>
  );
}

function OrderRow({ order, isOpen, onOpen, onRefund, onChange }) {
  const { id, customer, phone, total, status } = order;
  // The collection has its label and its fields.
  const rowRef = useRecord({ id });
  const openRef = useTool({ id: "open", desc: "Open an order, to set its carrier or note", kind: "read" });
  const openRefundRef = useTool({ id: "open_refund", desc: "Open the refund dialog", kind: "read" });
  // Three gestures through the page's own dialog, as one capability with one approval.
  const refundRef = useTool({
    id: "refund",
    desc: "Refund an order",
    kind: "danger",
    params: [{ name: "reason", values: Object.keys(REASONS) }],
    available: () => status !== "refunded" || "The order is already refunded.",
    steps: [
      { action: "open_refund@{{record}}" },
      { action: "refund_reason", args: { value: "{{reason}}" } },
      { action: "send_refund" },
    ],
    examples: ["Refund order 1002, it arrived damaged"],
  });
  return (
    <li ref={rowRef} aria-current={isOpen}>
      <button ref={openRef} type="button" className="name" onClick={() => onOpen(id)}>
        <strong>#{id}</strong> {customer}
        <small>{phone}</small>
      </button>
      <span className="total">{money(total)}</span>
      <span className={`badge ${status}`}>{status}</span>
      <button
        type="button"
        className="quiet"
        disabled={status !== "paid"}
        onClick={() => onChange(order, "ship")}
      >
        Ship
      </button>
      <span ref={refundRef}>
        <button
          ref={openRefundRef}
          type="button"
          className="quiet"
          disabled={status === "refunded"}
          onClick={() => onRefund(id)}
        >
          Refund…
        </button>
      </span>
    </li>
  );
}
