// Hosted projects, on Radix, sonner and fetch. Every gesture is reported to analytics, dialogs close before the
// answer comes, and a redeploy and the switch never check for errors.
import { opens, sets, writes } from "../../model";
import { shell } from "../../replies";
import { restApi } from "../../rest";
import { seedRows } from "../../table";

const NAMES = "atlas, beacon, compass, dynamo, ember";

export const radix = {
  name: "radix",
  entry: "main.jsx",
  rows: seedRows("prj", NAMES, () => ({ region: "fra", previews: false })),
  route: restApi(shell("radix", "Projects"), {
    success: (data) => ({ ok: true, error: null, data }),
    failure: (reason) => ({ ok: false, reason }),
    stray: (message) => ({ error: { code: "quota", message } }),
  }),
  flows: [
    {
      name: "toast",
      request: "Redeploy beacon",
      calls: [opens("menu", { record: "prj2" }), writes("redeploy", { record: "prj2" })],
      write: { verb: "redeploy", row: "prj2" },
    },
    {
      name: "switch",
      request: "Turn on previews for compass",
      calls: [writes("previews", { record: "prj3" })],
      write: { verb: "update", row: "prj3", values: { previews: true } },
    },
    {
      name: "select",
      request: "Move atlas to Singapore",
      calls: [writes("region", { record: "prj1", value: "Singapore" })],
      write: { verb: "update", row: "prj1", values: { region: "sin" } },
    },
    {
      name: "confirm",
      request: "Delete dynamo",
      calls: [writes("delete", { record: "prj4" })],
      write: { verb: "delete", row: "prj4" },
    },
    {
      name: "form",
      request: "Create the project fathom in Virginia, with previews",
      calls: [
        opens("new_project"),
        sets("name", { text: "fathom" }),
        sets("new_region", { value: "Virginia" }),
        sets("new_previews"),
        writes("create"),
      ],
      write: { verb: "create", values: { name: "fathom", region: "iad", previews: true } },
    },
  ],
};
