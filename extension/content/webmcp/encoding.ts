// Before version 155, Chrome gives a tool's schema, and takes its input, as JSON text.
import type { Input } from "../../../runtime/types";

export const readSchema = (schema: object | string | undefined): object | undefined =>
  typeof schema === "string" ? (JSON.parse(schema || "null") ?? undefined) : schema;

/**
 * An input for either kind of browser, so that no call is ever tried twice. One that takes an object
 * serializes this; one that takes a text converts it to one.
 */
export const portableInput = (input: Input): object => ({
  ...input,
  [Symbol.toPrimitive]: () => JSON.stringify(input),
});
