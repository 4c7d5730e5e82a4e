import { useAgentState, useTool } from "plingside/react";
import { useState } from "react";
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

  // Only a dozen of the rows are ever in the DOM, so an agent needs a way to fetch any other.
  const searchRef = useTool({
    id: "find_order",
    desc: "Find orders by number, customer or status. An empty text lists all",
    kind: "read",
    examples: ["Find order 2750 and ship it"],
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
