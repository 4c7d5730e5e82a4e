// A runtime's capabilities as WebMCP tools.
import type { Capability } from "../protocol/index.ts";
import { PUBLISHED, type ToolFields } from "./webmcp-api.ts";

/** The most that model providers take. WebMCP itself takes 128. */
const LONGEST_NAME = 64;

/** WebMCP has only tools, so this one gives an agent the records that the others act on. */
export const DESCRIBE: ToolFields = {
  name: "describe",
  description: "Read the page: its records with their ids, state, feedback and unavailable actions",
  inputSchema: {
    type: "object",
    properties: {
      query: { type: "string", description: "Words to find in all records" },
      offset: { type: "integer", minimum: 0 },
      limit: { type: "integer", minimum: 1, maximum: 100 },
    },
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true, untrustedContentHint: true },
};

/** Makes an id legal, and different from the names that are taken. */
export function nameFor(id: string, taken: Set<string>): string {
  const legal = `${PUBLISHED}${id.replace(/^pling_/, "").replace(/[^\w-]/g, "_")}`.slice(0, LONGEST_NAME - 4);
  let name = legal;
  for (let count = 2; taken.has(name); count++) name = `${legal}_${count}`;
  return name;
}

export function toolOf({ id, label, description, effect, inputSchema, record }: Capability): ToolFields {
  const schema = { type: "object", ...(inputSchema as { properties?: object; required?: string[] }) };
  if (record) {
    schema.properties = { record: { type: "string", description: "The record's id" }, ...schema.properties };
    schema.required = ["record", ...(schema.required ?? [])];
  }
  return {
    name: id,
    title: label,
    description,
    inputSchema: schema,
    annotations: {
      readOnlyHint: effect === "read",
      consequentialHint: effect === "destructive",
      untrustedContentHint: true,
    },
  };
}
