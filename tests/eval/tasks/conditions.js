// Requests that name rows by a condition, and questions whose answer is a figure. The figures come from the backend's rows.
import { grid } from "../../truth/apps/grid/site";
import { virtual } from "../../truth/apps/virtual/site";
import { libraryApp } from "../apps/library";
import { orders } from "../apps/orders";

const rowsOf = (state) => state.rows ?? state;
const count = (test) => (state) => ({ count: rowsOf(state).filter(test).length });

/** Matches an amount with or without its separators and its last zeros. */
function amount(value) {
  const [whole, cents] = value.toFixed(2).split(".");
  const fraction = cents === "00" ? "(\\.00?)?" : `\\.${cents.replace(/0$/, "0?")}`;
  return new RegExp(`(?<![\\d.,])${[...whole].join(",?")}${fraction}(?![.,]?\\d)`);
}

const sum = (read, test) => (state) => {
  const total = rowsOf(state)
    .filter(test)
    .reduce((total, row) => total + read(row), 0);
  return { answer: amount(total), about: [] };
};

const highest = (read, test) => (state) => {
  const rows = rowsOf(state).filter(test);
  const most = Math.max(...rows.map(read));
  const about = rows.filter((row) => read(row) === most).map(({ id, name = id }) => name);
  // The number of rows can be an order's id too.
  return { answer: new RegExp(about.join("|")), about: [...about, `${rows.length}`] };
};

/** The desk refuses an order whose number ends in 7. */
const ship = (test) => (all) => {
  for (const order of all.filter(test)) if (!order.id.endsWith("7")) order.status = "shipped";
};
const each = (verb, test) => (state) =>
  state.writes.push(...state.rows.filter(test).map(({ id }) => ({ verb, row: id, values: {} })));

const any = () => true;
const isPaid = ({ status }) => status === "paid";
const totalOf = ({ total }) => total;
const priceOf = ({ price }) => Number(price.slice(1));

const site = (set, site, app, { bulk, figures }) => [
  ...bulk.map(([say, changes]) => ({ set, site, app, group: "Bulk work", approve: true, say, changes })),
  ...figures.map(([say, facts]) => ({ set, site, app, group: "Figures", say, facts })),
];

export const conditions = [
  ...site("tuning", orders.path, orders, {
    bulk: [
      ["Ship every paid order over $495", ship((o) => isPaid(o) && o.total > 495)],
      ["Ship all the orders under $21", ship((o) => o.total < 21)],
      ["Ship all of Cedar Dental's orders", ship((o) => o.customer === "Cedar Dental")],
      ["Get everything worth at least 497 dollars shipped", ship((o) => o.total >= 497)],
      ["把金额超过496的订单全部发货", ship((o) => o.total > 496)],
    ],
    figures: [
      ["How many orders are over $400?", count((o) => o.total > 400)],
      ["How many paid orders are below 50 dollars?", count((o) => isPaid(o) && o.total < 50)],
      ["Count the orders between $100 and $150", count((o) => o.total >= 100 && o.total <= 150)],
      ["What do the shipped orders add up to?", sum(totalOf, (o) => !isPaid(o))],
      ["How much has Cedar Dental spent in all?", sum(totalOf, (o) => o.customer === "Cedar Dental")],
      ["Which order is the most expensive?", highest(totalOf, any)],
      ["金额低于30的订单有多少个？", count((o) => o.total < 30)],
    ],
  }),
  ...site("tuning", grid.name, libraryApp(grid), {
    bulk: [
      [
        "Release every growing plant that costs more than €60",
        each("release", (p) => p.status === "growing" && priceOf(p) > 60),
      ],
      ["Reorder all plants with fewer than 3 in stock", each("reorder", (p) => p.stock < 3)],
      [
        "Reorder everything in the north house whose stock is 10 or less",
        each("reorder", (p) => p.house === "north" && p.stock <= 10),
      ],
    ],
    figures: [
      ["How many plants are ready?", count((p) => p.status === "ready")],
      [
        "How many plants in the south house cost under €10?",
        count((p) => p.house === "south" && priceOf(p) < 10),
      ],
      [
        "What is the total stock in the east house?",
        sum(
          ({ stock }) => stock,
          (p) => p.house === "east",
        ),
      ],
      ["Which plant has the highest price?", highest(priceOf, any)],
    ],
  }),
  ...site("held-out", virtual.name, libraryApp(virtual), {
    bulk: [
      ["Renew all loans that are due before 2027-01-03", each("renew", (b) => b.due < "2027-01-03")],
      ["Check in every book with a fine above 395", each("checkin", (b) => b.fine > 395)],
    ],
    figures: [
      ["How many loans does the hillside branch have?", count((b) => b.branch === "hillside")],
      ["How many books are due after 2027-03-20?", count((b) => b.due > "2027-03-20")],
      [
        "Add up the fines of the mobile branch",
        sum(
          ({ fine }) => fine,
          (b) => b.branch === "mobile",
        ),
      ],
    ],
  }),
];
