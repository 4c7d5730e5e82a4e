// The common keywords of JSON Schema. A client checks the whole schema too, and the page's own code decides.
import { isObject } from "../../protocol/index.ts";
import type { Schema } from "../types.ts";

const show = (value: unknown): string => JSON.stringify(value);

function hasType(value: unknown, type: unknown): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  return type === "null" ? value === null : typeof value === type;
}

function matches(pattern: string, text: string): boolean {
  return new RegExp(pattern, /\\[pu]\{/i.test(pattern) ? "u" : "").test(text);
}

/** What a value must be and is not, going by the keywords that look at the value alone. */
function unmet(schema: Schema, value: unknown): string | undefined {
  const { type, enum: values, pattern } = schema;
  if (type && ![type].flat().some((one) => hasType(value, one)))
    return `be of type ${[type].flat().join(" or ")}`;
  if (Array.isArray(values) && !values.some((one) => show(one) === show(value)))
    return `be one of ${show(values)}`;
  if ("const" in schema && show(schema.const) !== show(value)) return `be ${show(schema.const)}`;
  const range = (size: number, least: unknown, most: unknown, verb: string, unit: string) => {
    if (size < (least as number)) return `${verb} at least ${least}${unit}`;
    return size > (most as number) ? `${verb} at most ${most}${unit}` : undefined;
  };
  if (Array.isArray(value)) return range(value.length, schema.minItems, schema.maxItems, "have", " items");
  if (typeof value === "string") {
    if (typeof pattern === "string" && !matches(pattern, value)) return `match ${pattern}`;
    return range([...value].length, schema.minLength, schema.maxLength, "have", " characters");
  }
  if (typeof value !== "number") return undefined;
  if (value <= (schema.exclusiveMinimum as number)) return `be more than ${schema.exclusiveMinimum}`;
  if (value >= (schema.exclusiveMaximum as number)) return `be less than ${schema.exclusiveMaximum}`;
  return range(value, schema.minimum, schema.maximum, "be", "");
}

/** Says what is wrong with an input, without quoting it, or nothing if it is valid. */
export function validate(schema: unknown, value: unknown, path = ""): string | undefined {
  const name = path ? `"${path}"` : "The input";
  if (schema === false) return `${name} is not an input of this action.`;
  if (!isObject(schema)) return undefined;
  const wanted = unmet(schema, value);
  if (wanted) return `${name} must ${wanted}.`;
  const forms = (schema.anyOf ?? schema.oneOf) as Schema[] | undefined;
  if (forms?.every((form) => validate(form, value))) return `${name} must fit one of its forms.`;
  if (typeof value !== "object" || !value) return undefined;
  const { properties = {}, required = [], items, additionalProperties } = schema;
  const inner = (key: string) => (path ? `${path}.${key}` : key);
  const missing = (required as string[]).find((key) => !Object.hasOwn(value, key));
  if (missing) return `"${inner(missing)}" is required.`;
  const otherwise = Array.isArray(value) ? items : additionalProperties;
  const schemaAt = (key: string) =>
    Object.hasOwn(properties as Schema, key) ? (properties as Schema)[key] : otherwise;
  return Object.entries(value)
    .map(([key, item]) => validate(schemaAt(key), item, inner(key)))
    .find(Boolean);
}
