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
  const multiple = value / (schema.multipleOf as number);
  if (Math.abs(multiple - Math.round(multiple)) > 1e-9) return `be a multiple of ${schema.multipleOf}`;
  return range(value, schema.minimum, schema.maximum, "be", "");
}

/** Says what is wrong with an input, without quoting it, or nothing if it is valid. */
export function validate(root: Schema, input: unknown): string | undefined {
  const check = (schema: unknown, value: unknown, path: string, depth: number): string | undefined => {
    const name = path ? `"${path}"` : "The input";
    if (schema === false) return `${name} is not an input of this action.`;
    if (!isObject(schema)) return undefined;
    if (depth > 32) return `${name} is nested too deeply.`;
    const wanted = unmet(schema, value);
    if (wanted) return `${name} must ${wanted}.`;
    const list = (keyword: string): unknown[] => [schema[keyword] ?? []].flat();
    const inner = (key: string | number) => (path ? `${path}.${key}` : `${key}`);
    const again = (other: unknown) => check(other, value, path, depth + 1);
    const problems = list("allOf").map(again);
    if (typeof schema.$ref === "string" && schema.$ref.startsWith("#")) {
      const steps = schema.$ref.split("/").slice(1);
      problems.push(again(steps.reduce((at: unknown, key) => (at as Schema | undefined)?.[key], root)));
    }
    for (const keyword of ["anyOf", "oneOf"].filter((one) => one in schema)) {
      const passed = list(keyword).filter((other) => !again(other)).length;
      if (passed === 0 || (passed > 1 && keyword === "oneOf"))
        problems.push(`${name} must fit one of its allowed forms.`);
    }
    if (Array.isArray(value))
      problems.push(...value.map((item, at) => check(schema.items, item, inner(at), depth + 1)));
    if (isObject(value)) {
      const properties = isObject(schema.properties) ? schema.properties : {};
      const missing = list("required").find((key) => !Object.hasOwn(value, key as string));
      if (missing) problems.push(`"${inner(missing as string)}" is required.`);
      const otherwise = schema.patternProperties ? true : schema.additionalProperties;
      for (const [key, item] of Object.entries(value)) {
        problems.push(
          check(Object.hasOwn(properties, key) ? properties[key] : otherwise, item, inner(key), depth + 1),
        );
      }
    }
    return problems.find(Boolean);
  };
  return check(root, input, "", 0);
}
