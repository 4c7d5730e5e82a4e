import { expect, test } from "vitest";
import { formOf, readInput } from "./schema";

/** Reads the form of a schema after typing into it, by the path of each field's keys. */
function filled(schema, typed) {
  const root = formOf(schema);
  const data = new FormData();
  for (const [path, texts] of Object.entries(typed)) {
    const keys = path.split("/").filter(Boolean);
    const field = keys.reduce((group, key) => group.fields.find((one) => one.key === key), root);
    for (const text of [texts].flat()) data.append(field.name, text);
  }
  return readInput(root, data);
}

const order = {
  required: ["note", "gift"],
  properties: {
    note: { type: "string" },
    gift: { type: "boolean" },
    coupon: { type: ["string", "null"] },
    count: { type: "integer" },
    express: { type: "boolean" },
    size: { enum: [0, "0"] },
    colour: { oneOf: [{ const: "r", title: "Red" }] },
    extras: { type: "array", items: { enum: ["a", "b"] } },
    tags: { type: "array", items: { type: "string" } },
    address: { properties: { city: { type: "string" } }, required: ["city"] },
    other: { $ref: "#/$defs/other" },
  },
};

test("an empty form leaves out all that is optional", () => {
  expect(filled(order, {})).toEqual({ note: "", gift: false });
});

test("every value gets its schema's type, also zero and false", () => {
  const typed = {
    note: " 007 ",
    gift: "on",
    coupon: "12",
    count: "0",
    express: "1",
    size: "0",
    colour: "0",
    extras: ["0", "1"],
    tags: "x\r\n\r\ny",
    "address/city": "Oslo",
    other: '{"deep":[1]}',
  };
  expect(filled(order, typed)).toEqual({
    note: " 007 ",
    gift: true,
    coupon: "12",
    count: 0,
    express: false,
    size: 0,
    colour: "r",
    extras: ["a", "b"],
    tags: ["x", "y"],
    address: { city: "Oslo" },
    other: { deep: [1] },
  });
});

test("a schema with no plain properties is written as JSON", () => {
  expect(filled({ oneOf: [{ required: ["a"] }] }, { "": '{"a":1}' })).toEqual({ a: 1 });
});

test.each([undefined, null, true, [], { type: "object", additionalProperties: false }])(
  "the schema %j needs no fields",
  (schema) => {
    expect(formOf(schema).fields).toEqual([]);
  },
);

test("broken properties and odd keys still give a form", () => {
  const schema = JSON.parse('{"properties":{"__proto__":{"type":"string"},"a":null,"b":{"anyOf":[null]}}}');
  expect(JSON.stringify(filled(schema, { "/__proto__": "x", b: "2" }))).toBe('{"__proto__":"x","b":2}');
});

test("a text or a list of texts is typed as a text", () => {
  const anyOf = [{ type: "string" }, { type: "array", items: { type: "string" } }];
  expect(filled({ properties: { value: { anyOf } } }, { value: "Legal" })).toEqual({ value: "Legal" });
});
