import { isObject } from "../../protocol/index.ts";
import { gestureSchema } from "../dom/inputs.ts";
import * as LIMIT from "../limits.ts";
import type { Param, Schema } from "../types.ts";
import { type Action, toolOf } from "./model.ts";
import { targetOf } from "./target.ts";

export function objectSchema(properties: [name: string, schema: Schema, optional?: boolean][]): Schema {
  const required = properties.filter(([, , optional]) => !optional).map(([name]) => name);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

function paramSchema({ type, label, values, min, max, minLength, maxLength, pattern }: Param): Schema {
  const isNumber = typeof (values?.[0] ?? min ?? max) === "number";
  return {
    type: type ?? (isNumber ? "number" : "string"),
    description: label,
    enum: values,
    minimum: min,
    maximum: max,
    minLength,
    maxLength,
    pattern,
  };
}

const depthOf = (value: unknown): number =>
  typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

/** An action's input schema as plain JSON, or nothing if it takes no input. Throws why it cannot be used. */
export function schemaOf(action: Action): Schema | undefined {
  const { params, run, steps, handoff, action: gesture } = toolOf(action);
  const target = run || steps || handoff ? null : targetOf(action);
  if (target === undefined) throw new Error("it has nothing to run");
  if (handoff && !handoff.expect?.check) throw new Error("its handoff needs an expect");
  if (steps && steps.length > LIMIT.STEPS) throw new Error(`it has over ${LIMIT.STEPS} steps`);
  let schema: unknown = params;
  if (Array.isArray(schema)) {
    if (!schema.every((param) => typeof param?.name === "string")) throw new Error("each param needs a name");
    schema = objectSchema(schema.map((param: Param) => [param.name, paramSchema(param), param.optional]));
  }
  if (target) schema ||= gestureSchema(target, gesture);
  if (!schema) return undefined;
  const text = JSON.stringify(schema);
  if (text.length > LIMIT.SCHEMA_BYTES) throw new Error("its schema is over 64 KiB");
  const plain: unknown = JSON.parse(text);
  if (!isObject(plain) || (plain.type ?? "object") !== "object")
    throw new Error("the input must be an object");
  if (depthOf(plain) > LIMIT.SCHEMA_DEPTH)
    throw new Error(`its schema is over ${LIMIT.SCHEMA_DEPTH} levels deep`);
  if (action.row && isObject(plain.properties) && "record" in plain.properties) {
    throw new Error('"record" is the id of a row, not a param');
  }
  return { type: "object", ...plain };
}
