// The input that each kind of control takes, as a schema.
import * as LIMIT from "../limits.ts";
import { objectSchema } from "../registry/schema.ts";
import type { Gesture, Schema } from "../types.ts";
import { nameOf } from "./availability.ts";
import { controlOf, gestureOf, RADIOS } from "./controls.ts";
import { descendants, textOf } from "./tree.ts";

export interface Choice {
  element: Element;
  value: string;
  label: string;
}

const FORMATS: Record<string, string> = {
  date: "YYYY-MM-DD",
  time: "HH:MM",
  month: "YYYY-MM",
  week: "YYYY-Www",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  color: "#rrggbb",
  number: "A number",
  range: "A number",
};

/** What can be chosen in a select, or among the radios or buttons inside an element. */
export function choicesOf(target: Element): Choice[] {
  const options = descendants(target, `option,${RADIOS}`);
  const choices = (options.length > 0 ? options : descendants(target, "button,[role=tab],[role=option]"))
    .filter((element) => !element.matches(":disabled,[aria-disabled=true],[hidden]"))
    .map((element) => {
      const label = nameOf(element) ?? textOf(element);
      return { element, label, value: element.getAttribute("value") ?? label };
    });
  // A framework that binds objects gives every option the same value.
  const distinct = new Set(choices.map(({ value }) => value)).size === choices.length;
  return distinct ? choices : choices.map((choice) => ({ ...choice, value: choice.label }));
}

function choiceSchema(choices: Choice[], multiple: boolean): Schema {
  const unclear = choices.filter(({ value, label }) => value.toLowerCase() !== label.toLowerCase());
  const legend = unclear.map(({ value, label }) => `${value || '""'}: ${label}`).join("; ");
  const one =
    choices.length > 0 && choices.length <= LIMIT.OPTIONS
      ? { type: "string", enum: choices.map(({ value }) => value), description: legend || undefined }
      : { type: "string", description: "An option's label" };
  return multiple ? { type: "array", items: one } : one;
}

function textSchema({ type, maxLength }: HTMLInputElement): Schema {
  return { type: "string", description: FORMATS[type], maxLength: maxLength > 0 ? maxLength : undefined };
}

export function gestureSchema(target: Element, declared?: Gesture): Schema | undefined {
  const control = controlOf(target) as HTMLInputElement;
  switch (gestureOf(target, declared)) {
    case "fill":
      return objectSchema([["text", textSchema(control)]]);
    case "select":
      return objectSchema([["value", choiceSchema(choicesOf(target), control.multiple)]]);
    case "press":
      return objectSchema([["key", { type: "string", description: "Enter by default" }, true]]);

    case "click":
    case "hover":
      return undefined;
    default:
      throw new Error(`"${declared}" is not click, fill, select, press or hover`);
  }
}
