// The JSON API that most of the apps have, each in its own dialect.
import { empty, json } from "./replies";

const VERBS = { POST: "create", PATCH: "update", DELETE: "delete" };

/** `dialect` makes the bodies: `success(data)`, `failure(message)` and `stray(message)`. */
export const restApi = (page, dialect) => (request, table) => {
  const { method, path, query, body } = request;
  if (path === "") return page;
  if (path === "collect") return empty(204);
  const [, resource, row, action] = path.split("/");
  if (!resource) return empty(404);
  if (method === "GET") return json(dialect.success(row ? (table.find(row) ?? null) : table.list(query)));
  return {
    write: { verb: action ?? VERBS[method], row, values: body ? JSON.parse(body) : {} },
    reply({ says, status, message }, result) {
      if (says === "terse") return empty(204);
      if (says === "success") return json(dialect.success(result), row ? 200 : 201);
      return json(dialect[says](message), status);
    },
  };
};
