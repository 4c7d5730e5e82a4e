// A library's loans, on TanStack Virtual in Vue. The server has all 400, and the list fetches more as it scrolls.
import { opens, writes } from "../../model";
import { shell } from "../../replies";
import { restApi } from "../../rest";
import { seedMany } from "../../table";

const WORDS = [
  "Amber Broken Crimson Distant Empty Frozen Gentle Hidden Iron Lonely Midnight Narrow Painted Quiet Restless Secret Tangled Unseen Velvet Wild",
  "Atlas Bridge Canyon Door Empire Forest Garden Harbour Island Journey Kingdom Lantern Mirror Notebook Orchard Promise River Station Tower Voyage",
];

export const virtual = {
  name: "virtual",
  entry: "main.js",
  rows: seedMany("b", WORDS, 400, (n) => ({
    branch: ["central", "harbour", "hillside", "mobile"][n % 4],
    due: `2027-0${1 + (n % 3)}-${String(1 + ((n * 11) % 28)).padStart(2, "0")}`,
    fine: (n * 71) % 401,
    status: "lent",
  })),
  actions: { renew: { due: "2027-06-30" }, checkin: { status: "returned" } },
  route: restApi(shell("virtual", "Loans"), {
    success: (result) => ({ ok: true, result }),
    failure: (message) => ({ ok: false, message }),
    stray: (error) => ({ error }),
  }),
  flows: [
    {
      name: "row action",
      request: "Renew the loan of Velvet Lantern",
      calls: [writes("renew", { record: "b372" })],
      write: { verb: "renew", row: "b372" },
    },
    {
      name: "revealed",
      request: "Check in Secret Garden",
      calls: [writes("check_in", { record: "b307" })],
      write: { verb: "checkin", row: "b307" },
    },
    {
      name: "confirm",
      request: "Write off Quiet River",
      calls: [opens("write_off", { record: "b277" }), writes("confirm_write_off")],
      write: { verb: "delete", row: "b277" },
    },
  ],
};
