import { expect, test } from "vitest";
import { portableInput, readSchema } from "./encoding";

test("an input is the same JSON to a browser that takes an object and to one that takes a text", () => {
  const input = { name: "Funghi", toString: "a param", extras: [{ size: 2 }] };
  expect(JSON.parse(JSON.stringify(portableInput(input)))).toEqual(input);
  // Like the old executeTool, this takes its argument as a Web IDL string.
  expect(JSON.parse(new TextDecoder().decode(new TextEncoder().encode(portableInput(input))))).toEqual(input);
});

test("a schema is read from an object or from its text", () => {
  const schema = { type: "object", required: ["name"] };
  const given = [schema, JSON.stringify(schema), "", undefined];
  expect(given.map(readSchema)).toEqual([schema, schema, undefined, undefined]);
});
