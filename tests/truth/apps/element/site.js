// A shop's products, on Element Plus and axios. It has a clock in its declared state, its search waits for a
// pause in the typing, and its form never looks at the body of the answer.
import { opens, sets, writes } from "../../model";
import { shell } from "../../replies";
import { restApi } from "../../rest";
import { seedRows } from "../../table";

const NAMES =
  "Anvil, Bellows, Chisel, Drawknife, Easel, Funnel, Gimlet, Hacksaw, Inkwell, Jigsaw, Kettle, Ladder";

export const element = {
  name: "element",
  entry: "main.js",
  rows: seedRows("p", NAMES, (n) => ({ category: "tools", price: 5 * n, stock: 0, listed: false })),
  actions: { restock: { stock: 50 } },
  route: restApi(shell("element", "Products"), {
    success: (data) => ({ status: "success", data }),
    failure: (message) => ({ status: "error", message }),
    stray: (message) => ({ errors: [{ message }] }),
  }),
  flows: [
    {
      name: "button",
      request: "Restock the gimlet",
      calls: [sets("go_to_page", { page: 2 }), writes("restock", { record: "p7" })],
      write: { verb: "restock", row: "p7" },
    },
    {
      name: "switch",
      request: "List the bellows in the shop",
      calls: [writes("listed", { record: "p2" })],
      write: { verb: "update", row: "p2", values: { listed: true } },
    },
    {
      name: "toast",
      request: "Announce the chisel to our subscribers",
      calls: [opens("announce", { record: "p3" }), writes("confirm_announce", { record: "p3" })],
      write: { verb: "announce", row: "p3" },
    },
    {
      name: "confirm",
      request: "Delete the kettle",
      calls: [
        sets("search", { text: "Kettle" }),
        opens("delete", { record: "p11" }),
        writes("confirm_delete"),
      ],
      write: { verb: "delete", row: "p11" },
    },
    {
      name: "form",
      request: "Rename the easel to Studio easel, move it to Art, and price it at 79.90",
      calls: [
        opens("edit", { record: "p5" }),
        sets("name", { text: "Studio easel" }),
        sets("category", { value: "Art" }),
        sets("price", { text: "79.9" }),
        writes("save"),
      ],
      write: { verb: "update", row: "p5", values: { name: "Studio easel", category: "art", price: 79.9 } },
    },
  ],
};
