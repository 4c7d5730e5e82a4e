// The input that each kind of control takes, as a schema.
import * as LIMIT from "../limits.ts";
import { objectSchema } from "../registry/schema.ts";
import type { Gesture, Schema } from "../types.ts";
import { nameOf } from "./availability.ts";
import { CHOICES, comboboxOf, controlOf, gestureOf, opensCalendar, RANGES, sectionsOf } from "./controls.ts";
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

/** A combobox took `text` before it took `value`, and a button that opens a list took nothing. */
const popupListSchema = () =>
  objectSchema([
    [
      "value",
      {
        description: "The label of the option to choose, or a list of them where several can be",
        anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
      },
      true,
    ],
    ["text", { type: "string", description: "In place of value: a text that need not be an option" }, true],
  ]);

export const isEnabled = (option: Element): boolean =>
  !option.matches(":disabled,[hidden]") && !option.closest("[aria-disabled=true]");

export function choiceOf(element: Element): Choice {
  const label = nameOf(element) ?? textOf(element);
  return {
    element,
    label,
    value: element.getAttribute("value") ?? element.getAttribute("data-value") ?? label,
  };
}

/** Whether a gesture chooses in a list that has to be opened first. */
export const hasPopupList = (control: Element, gesture: Gesture): boolean =>
  comboboxOf(control)
    ? gesture === "select" || gesture === "fill"
    : gesture === "select" && control.matches("[aria-haspopup=menu],[aria-haspopup=true]");

/** What can be chosen in a select, or among the radios, options or buttons inside an element. */
export function choicesOf(target: Element): Choice[] {
  const all = descendants(target, `option,${CHOICES}`);
  // A component may keep a hidden twin of each radio, for the form.
  const own = all.filter((option) => option.ariaHidden !== "true");
  const options = [own, all].find(({ length }) => length > 0) ?? descendants(target, "button,[role=tab]");
  const choices = options.filter(isEnabled).map(choiceOf);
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

function textSchema(control: HTMLInputElement): Schema {
  const { maxLength } = control;
  const isDate = opensCalendar(control) || sectionsOf(control).length > 0;
  const type = isDate ? "date" : control.matches(RANGES) ? "number" : control.type;
  return { type: "string", description: FORMATS[type], maxLength: maxLength > 0 ? maxLength : undefined };
}

export function gestureSchema(target: Element, declared?: Gesture): Schema | undefined {
  const control = controlOf(target) as HTMLInputElement;
  const gesture = gestureOf(target, declared);
  if (hasPopupList(control, gesture)) return popupListSchema();
  switch (gesture) {
    case "fill":
      return objectSchema([["text", textSchema(control)]]);
    case "select":
      return objectSchema([
        [
          "value",
          choiceSchema(choicesOf(target), control.multiple || control.ariaMultiSelectable === "true"),
        ],
      ]);
    case "press":
      return objectSchema([["key", { type: "string", description: "Enter by default" }, true]]);

    case "click":
    case "hover":
      return undefined;
    default:
      throw new Error(`"${declared}" is not click, fill, select, press or hover`);
  }
}
