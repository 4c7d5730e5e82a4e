import { sensitive, useAgentState, useCollection, useTool } from "plingside/react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Details } from "./details.jsx";
import { OrderList } from "./order-list.jsx";
import { RefundDialog } from "./refund-dialog.jsx";

const DONE = {
  ship: "was shipped",
  refund: "was refunded",
  note: "has a new note",
  carrier: "has a new carrier",
};

function matching(orders, search) {
  const words = search.toLowerCase().replaceAll("#", "").split(/\s+/);
  return orders.filter(({ id, customer, status }) =>
    words.every((word) => `order ${id} ${customer} ${status}`.toLowerCase().includes(word)),
  );
}

export function Desk({ initialOrders }) {
  const [orders, setOrders] = useState(initialOrders);
  const [search, setSearch] = useState("");
  const [openId, setOpenId] = useState();
  const [refundId, setRefundId] = useState();
  const [notice, setNotice] = useState({});
  const found = matching(orders, search);
  const [opened, refunding] = [openId, refundId].map((wanted) => orders.find(({ id }) => id === wanted));

  const list = useRef();

  // Only a dozen of the rows are ever in the DOM. The collection lets an agent find, count and work on all of them.
  useCollection({
    id: "orders",
    label: "Orders",
    rows: () => orders,
    rowLabel: ({ id, customer }) => `Order ${id}, ${customer}`,
    fields: ({ customer, total, status, phone }) => ({
      customer,
      total,
      status,
      phone: sensitive(phone, "masked"),
    }),
    // Opening and refunding go through a row's own buttons, so that row must be rendered first.
    reveal(order) {
      if (!found.includes(order)) flushSync(() => setSearch(""));
      list.current.scrollToRow((found.includes(order) ? found : orders).indexOf(order));
    },
    actions: [
      {
        id: "ship",
        desc: "Ship an order",
        available: ({ status }) => status === "paid" || `The order is already ${status}.`,
        run: (_, order) => change(order, "ship"),
        examples: ["Ship every paid order over $495", "Ship order 2750"],
      },
    ],
  });
  const searchRef = useTool({
    id: "find_order",
    desc: "Find orders by number, customer or status. An empty text lists all",
    kind: "read",
  });
  useAgentState("search", search);
  useAgentState("matchingOrders", found.length);

  async function change({ id }, what, value) {
    setNotice({});
    try {
      const response = await fetch(`api/orders/${id}/${what}`, {
        method: "POST",
        body: JSON.stringify({ value }),
      });
      const answer = await response.json();
      if (!response.ok) return setNotice({ error: answer.message });
      setOrders((all) => all.map((order) => (order.id === id ? answer : order)));
      setNotice({ done: `Order ${id} ${DONE[what]}.` });
    } catch {
      setNotice({ error: "The server cannot be reached. Try again." });
    }
  }

  return (
    <main className="desk">
      <header>
        <div>
          <h1>Order desk</h1>
          <p className="muted">
            {found.length.toLocaleString("en")} of {orders.length.toLocaleString("en")} orders
          </p>
        </div>
        <input
          ref={searchRef}
          type="search"
          aria-label="Search"
          placeholder="Number, customer or status"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </header>
      <div className="notices">
        <p role="alert" data-pling-severity="error">
          {notice.error}
        </p>
        <p role="status" data-pling-severity="success">
          {notice.done}
        </p>
      </div>
      <OrderList
        key={`search ${search}`}
        ref={list}
        orders={found}
        openId={openId}
        onOpen={setOpenId}
        onRefund={setRefundId}
        onChange={change}
      />
      {opened && <Details key={openId} order={opened} onChange={change} onClose={() => setOpenId()} />}
      {refunding && <RefundDialog order={refunding} onChange={change} onClose={() => setRefundId()} />}
    </main>
  );
}
