// The same vectors run in Go, in host/internal/base/selection.
import { expect, test } from "vitest";
import vectors from "../../protocol/vectors/selections.json";
import { Vault } from "../registry/sensitive.ts";
import { matchSource } from "./lists.ts";
import { Source } from "./source.ts";

test.each(vectors)("$name", async ({ cells, picks, groups, uncompared, refused, where, sort, summarize }) => {
  const [rows, vault] = [cells.map((f, id) => ({ id, f })), new Vault()];
  const found = matchSource(
    new Source({ id: "list", rows: () => rows }, vault),
    { where, sort, summarize },
    100,
    0,
    vault,
  );
  if (refused) return expect(found).rejects.toThrow(new RegExp(refused));
  const { items, tally } = await found;
  expect(groups ? tally.groups : items.map(({ id }) => id)).toEqual(groups ?? picks);
  return expect(tally.uncompared).toBe(uncompared);
});
