// Invoices, on Ant Design and axios. It waits for each answer, and then fetches the list again.
import { opens, sets, writes } from "../../model";
import { shell } from "../../replies";
import { restApi } from "../../rest";
import { seedRows } from "../../table";

const NAMES =
  "Alder Labs, Birch Freight, Cedar Foods, Dogwood Press, Elm Dental, Fir Studio, Gum Tree Toys, Hazel Optics, Ivy Legal, Juniper Tea, Kapok Textiles, Larch Hotels";

export const antd = {
  name: "antd",
  entry: "main.jsx",
  rows: seedRows("inv", NAMES, (n) => ({
    amount: 120 * n,
    team: "sales",
    due: "2027-01-20",
    status: "draft",
    autopay: false,
  })),
  defaults: { status: "draft" },
  actions: { approve: { status: "approved" } },
  route: restApi(shell("antd", "Invoices"), {
    success: (data) => ({ success: true, data }),
    failure: (errorMessage) => ({ success: false, errorMessage }),
    stray: (error) => ({ error }),
  }),
  flows: [
    {
      name: "button",
      request: "Approve the invoice of Birch Freight",
      calls: [writes("approve", { record: "inv2" })],
      write: { verb: "approve", row: "inv2" },
    },
    {
      name: "toast",
      request: "Send Juniper Tea their invoice",
      calls: [sets("search", { text: "Juniper" }), writes("send", { record: "inv10" })],
      write: { verb: "send", row: "inv10" },
    },
    {
      name: "switch",
      request: "Turn on autopay for Cedar Foods",
      calls: [writes("autopay", { record: "inv3" })],
      write: { verb: "update", row: "inv3", values: { autopay: true } },
    },
    {
      name: "confirm",
      request: "Delete the invoice of Dogwood Press",
      calls: [opens("delete", { record: "inv4" }), writes("confirm_delete", { record: "inv4" })],
      write: { verb: "delete", row: "inv4" },
    },
    {
      name: "form",
      request: "Bill Maple Books 1250.50 for Legal, due on 15 March 2027, with autopay",
      calls: [
        opens("new_invoice"),
        sets("customer", { text: "Maple Books" }),
        sets("team", { value: "Legal" }),
        sets("due", { text: "2027-03-15" }),
        sets("amount", { text: "1250.5" }),
        sets("new_autopay"),
        writes("create"),
      ],
      write: {
        verb: "create",
        values: { name: "Maple Books", team: "legal", due: "2027-03-15", amount: 1250.5, autopay: true },
      },
    },
  ],
};
