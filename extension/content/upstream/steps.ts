// A flow's step as upstream reads it: slots become texts, which the step's own schema then converts.
import { isObject } from "../../../protocol";
import { Refusal } from "../../../runtime/failure";
import type { Input, Schema } from "../../../runtime/types";
import type { FlowStep } from "./interface";

const SLOT = /\{\{\s*([\w.-]+)\s*\}\}/g;

const own = (holder: unknown, key: string): unknown =>
  isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;

function fill(text: string, values: Input): string {
  return text.replace(SLOT, (_, name: string) => {
    // A dot may be part of a param's name, or lead into its value.
    const value = String(own(values, name) ?? name.split(".").reduce(own, values) ?? "");
    if (!value) throw new Refusal("INVALID_PARAMS", `The flow needs a value for "${name}".`);
    return value;
  });
}

/** Gives a step's id and input. A slot with no value is refused, and never filled with nothing. */
export function fillStep({ action, args = {} }: FlowStep, values: Input): [id: string, input: Input] {
  const entries =
    typeof args === "function"
      ? Object.entries(args(values))
      : Object.entries(args).map(([key, arg]) => [key, typeof arg === "string" ? fill(arg, values) : arg]);
  const given = entries.filter(([, value]) => value !== undefined && value !== null);
  return [fill(action, values), Object.fromEntries(given)];
}

/** A flow that is sure to miss a value is not begun. An `args` function is the page's code, and waits its turn. */
export function checkSlots(steps: readonly FlowStep[], values: Input): void {
  for (const { action, args, optional } of steps) {
    if (!optional) fillStep({ action, args: typeof args === "function" ? {} : args }, values);
  }
}

/** Converts between texts, numbers and booleans as a schema asks. What does not convert is left for the check. */
export function coerce(schema: Schema | undefined, value: unknown): unknown {
  const { type, properties } = schema ?? {};
  if (isObject(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, inner]) => [key, coerce(own(properties, key) as Schema, inner)]),
    );
  }
  if (typeof value !== "string")
    return type === "string" && typeof value !== "object" ? String(value) : value;
  if (type === "boolean") return value === "true" || (value === "false" ? false : value);
  const isNumeric =
    (type === "number" || type === "integer") && value.trim() && Number.isFinite(Number(value));
  return isNumeric ? Number(value) : value;
}
