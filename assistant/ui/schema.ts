// Turns a page's JSON Schema into form fields, and a filled form back into an input. The host checks it.
import { isObject } from "../../protocol";

export interface Option {
  label: string;
  value: unknown;
}

type Shape =
  | { kind: "text" | "number" | "flag" | "lines" | "json" }
  | { kind: "choice" | "choices"; options: Option[] }
  | { kind: "group"; fields: Field[] };

export type Field = Shape & {
  key: string;
  /** The control's name in the form. It is made of positions, since a key may be any text. */
  name: string;
  label: string;
  required: boolean;
  schema: Record<string, unknown>;
  /** What the control starts with, in place of the schema's default. */
  value?: unknown;
  mark?: "missing" | "guessed";
};

/** Deeper values are written as JSON, since the form would be too narrow. */
const MOST_DEPTH = 6;

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

const titleOf = ({ title }: Record<string, unknown>): string | undefined =>
  typeof title === "string" && title ? title : undefined;

function optionsOf(schema: unknown): Option[] | undefined {
  if (!isObject(schema)) return undefined;
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => ({ label: textOf(value), value }));
  const branches = "const" in schema ? [schema] : (schema.oneOf ?? schema.anyOf);
  if (!Array.isArray(branches) || !branches.every((one) => isObject(one) && "const" in one)) return undefined;
  return branches.map((one) => ({ label: titleOf(one) ?? textOf(one.const), value: one.const }));
}

function shapeOf(schema: Record<string, unknown>, name: string, required: boolean): Shape {
  const options = optionsOf(schema);
  if (options) return { kind: "choice", options };
  if (name.split(".").length > MOST_DEPTH) return { kind: "json" };
  if (isObject(schema.properties)) return { kind: "group", fields: fieldsIn(schema, name, required) };
  // A text, or a list of them: one is what a person mostly wants, and JSON would be hard to type.
  const [first, second, third] = Array.isArray(schema.anyOf) ? schema.anyOf : [];
  if (first?.type === "string" && second?.items?.type === "string" && !third) return { kind: "text" };
  const types = [schema.type].flat().filter((type) => type !== "null");
  switch (types.length === 1 && types[0]) {
    case "string":
      return { kind: "text" };
    case "number":
    case "integer":
      return { kind: "number" };
    case "boolean":
      // A checkbox cannot say "leave it out".
      return required
        ? { kind: "flag" }
        : { kind: "choice", options: optionsOf({ enum: [true, false] }) ?? [] };
    case "array": {
      const items = optionsOf(schema.items);
      if (items) return { kind: "choices", options: items };
      return { kind: isObject(schema.items) && schema.items.type === "string" ? "lines" : "json" };
    }
    default:
      return { kind: "json" };
  }
}

function fieldsIn(parent: Record<string, unknown>, prefix: string, parentRequired: boolean): Field[] {
  return Object.entries(parent.properties as object).map(([key, declared], index) => {
    const schema = isObject(declared) ? declared : {};
    const name = `${prefix}.${index}`;
    const required = parentRequired && Array.isArray(parent.required) && parent.required.includes(key);
    return { key, name, label: titleOf(schema) ?? key, required, schema, ...shapeOf(schema, name, required) };
  });
}

/** The form for a whole input. One that has no plain list of properties is written as JSON. */
export function formOf(declared: unknown): Field {
  const schema = isObject(declared) ? declared : {};
  const root = { key: "", name: "input", label: "JSON", required: true, schema };
  if (isObject(schema.properties))
    return { ...root, kind: "group", fields: fieldsIn(schema, root.name, true) };
  const composed = ["$ref", "allOf", "anyOf", "oneOf", "required", "additionalProperties"].some(
    (key) => Object.keys(schema[key] ?? {}).length,
  );
  return composed ? { ...root, kind: "json" } : { ...root, kind: "group", fields: [] };
}

/** Fills in a form as far as its input is known, and marks the fields at some paths, such as "address.city". */
export function prefill(
  field: Field,
  value: unknown,
  marks: { missing: string[]; guessed: string[] },
  path = "",
): Field {
  if (field.kind !== "group" || marks.missing.includes(path)) {
    const isAt = (marked: string): boolean => marked === path || marked.startsWith(`${path}.`);
    const mark = (["missing", "guessed"] as const).find((kind) => marks[kind].some(isAt));
    return { ...field, value: value ?? undefined, mark };
  }
  const known = isObject(value) ? value : {};
  const fields = field.fields.map((inner) =>
    prefill(
      inner,
      Object.hasOwn(known, inner.key) ? known[inner.key] : undefined,
      marks,
      path ? `${path}.${inner.key}` : inner.key,
    ),
  );
  return { ...field, fields };
}

/** A field's value, or undefined for an optional one that was left empty. */
export function readField(field: Field, form: FormData): unknown {
  const text = String(form.get(field.name) ?? "");
  const unlessEmpty = (value: object | string): unknown =>
    field.required || Object.keys(value).length > 0 ? value : undefined;
  switch (field.kind) {
    case "text":
      return unlessEmpty(text);
    case "flag":
      return form.has(field.name);
    case "number":
      return text ? Number(text) : undefined;
    case "json":
      return text.trim() ? JSON.parse(text) : undefined;
    case "choice":
      return text ? field.options[Number(text)]?.value : undefined;
    case "choices":
      return unlessEmpty(form.getAll(field.name).map((index) => field.options[Number(index)]?.value));
    case "lines":
      return unlessEmpty(text.split(/\r?\n/).filter((line) => line.trim()));
    case "group": {
      const pairs = field.fields.map((inner) => [inner.key, readField(inner, form)]);
      return unlessEmpty(Object.fromEntries(pairs.filter(([, value]) => value !== undefined)));
    }
  }
}

export function readInput(root: Field, form: FormData): Record<string, unknown> {
  const input = readField(root, form);
  return isObject(input) ? input : {};
}
