// A team's members, on MUI and GraphQL. Queries go by POST, the list is polled, the switch is optimistic, and
// the question before a removal closes before the answer comes.
import { opens, sets, writes } from "../../model";
import { empty, json, shell } from "../../replies";
import { seedRows } from "../../table";

const NAMES =
  "Ada Okafor, Ben Silva, Cleo Park, Dev Anand, Eva Novak, Finn Berg, Gia Russo, Hal Mori, Ida Katz, Jon Diaz, Kim Adler, Lou Petit";

function route({ path, body }, table) {
  if (path === "") return shell("mui", "Members");
  if (path !== "graphql") return empty(404);
  const { query, variables } = JSON.parse(body);
  const [, kind, field] = query.match(/^\s*(query|mutation)[^{]*{\s*(\w+)/);
  if (kind === "query") return json({ data: { [field]: table.list(variables) } });
  return {
    write: { verb: field.replace("Member", ""), row: variables.id, values: variables.input ?? {} },
    reply({ says, status, message }, result) {
      const data = { [field]: result ? { id: result.id } : null };
      const errors = [{ message, path: [field] }];
      const bodies = {
        success: { data },
        terse: { data, errors: [] },
        failure: { errors },
        stray: { data, errors },
      };
      return json(bodies[says], status);
    },
  };
}

export const mui = {
  name: "mui",
  entry: "main.jsx",
  rows: seedRows("m", NAMES, () => ({ office: "Lisbon", role: "viewer", active: true })),
  route,
  flows: [
    {
      name: "toast",
      request: "Send Hal Mori a link to reset the password",
      calls: [sets("next_page"), writes("reset_password", { record: "m8" })],
      write: { verb: "reset", row: "m8" },
    },
    {
      name: "switch",
      request: "Suspend Ben Silva",
      calls: [writes("active", { record: "m2" })],
      write: { verb: "update", row: "m2", values: { active: false } },
    },
    {
      name: "select",
      request: "Make Cleo Park an editor",
      calls: [writes("role", { record: "m3", value: "Editor" })],
      write: { verb: "update", row: "m3", values: { role: "editor" } },
    },
    {
      name: "confirm",
      request: "Remove Kim Adler",
      calls: [sets("search", { text: "Kim" }), opens("remove", { record: "m11" }), writes("confirm_remove")],
      write: { verb: "delete", row: "m11" },
    },
    {
      name: "form",
      request: "Add Mia Chen of the Nairobi office as an admin, not yet active",
      calls: [
        opens("add_member"),
        sets("name", { text: "Mia Chen" }),
        sets("office", { value: "Nairobi" }),
        sets("new_role", { value: "Admin" }),
        sets("new_active"),
        writes("save"),
      ],
      write: {
        verb: "create",
        values: { name: "Mia Chen", office: "Nairobi", role: "admin", active: false },
      },
    },
  ],
};
