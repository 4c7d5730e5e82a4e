// The input that each kind of control takes, as a schema.
import { LIMITS } from "../limits.ts";
import { objectSchema } from "../registry/schema.ts";
import type { Gesture, Schema } from "../types.ts";
import { nameOf } from "./availability.ts";
import { controlOf, gestureOf, RADIOS } from "./controls.ts";
import { faceOf, isDisplayed } from "./sight.ts";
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

/** What can be chosen among some options, radios or buttons. */
export function choicesAmong(elements: readonly Element[]): Choice[] {
  const choices = elements
    .filter((element) => !element.matches(":disabled,[aria-disabled=true],[hidden]"))
    .map((element) => {
      const label = (element as HTMLOptionElement).label || (nameOf(element) ?? textOf(element));
      return { element, label, value: element.getAttribute("value") ?? label };
    });
  // A framework that binds objects gives every option the same value.
  const distinct = new Set(choices.map(({ value }) => value)).size === choices.length;
  return distinct ? choices : choices.map((choice) => ({ ...choice, value: choice.label }));
}

export function choicesOf(target: Element): Choice[] {
  const control = controlOf(target);
  if (control instanceof HTMLSelectElement) return choicesAmong([...control.options]);
  const radios = descendants(target, RADIOS);
  return choicesAmong(radios.length > 0 ? radios : descendants(target, "button,[role=tab],[role=option]"));
}

function choiceSchema(choices: Choice[], multiple = false): Schema {
  const unclear = choices.filter(({ value, label }) => value.toLowerCase() !== label.toLowerCase());
  const listed = choices.length > 0 && choices.length <= LIMITS.options;
  const one = { type: "string", enum: listed ? choices.map(({ value }) => value) : undefined };
  const legend = unclear.map(({ value, label }) => `${value || '""'}: ${label}`).join("; ");
  const description = listed ? legend || undefined : "An option's label";
  return multiple ? { type: "array", items: one, description } : { ...one, description };
}

function textSchema(control: Element): Schema {
  const { type, min, max, maxLength } = control as HTMLInputElement;
  const description = [FORMATS[type], min && `from ${min}`, max && `to ${max}`].filter(Boolean).join(" ");
  return {
    type: "string",
    description: description || undefined,
    maxLength: maxLength > 0 ? maxLength : undefined,
  };
}

/** A form's controls that a person could fill in, by name. Radios and checkboxes may share one. */
export function formControls(form: Element): Map<string, HTMLInputElement[]> {
  const named = new Map<string, HTMLInputElement[]>();
  const skipped = ":disabled,[readonly],[type=hidden],[type=file],[type=submit],[type=button],[type=reset]";
  for (const element of descendants(form, "input[name],select[name],textarea[name]")) {
    const control = element as HTMLInputElement;
    if (control.matches(skipped) || control.closest("[data-pling-ignore],[aria-hidden=true]")) continue;
    if (isDisplayed(faceOf(control))) named.set(control.name, [...(named.get(control.name) ?? []), control]);
  }
  return named;
}

function formSchema(form: Element): Schema {
  return objectSchema(
    Array.from(formControls(form), ([name, group]) => {
      const control = group[0] as HTMLInputElement;
      const isChoice = control.type === "radio" || group.length > 1;
      let schema = control.type === "checkbox" ? { type: "boolean" } : textSchema(control);
      if (isChoice) schema = choiceSchema(choicesAmong(group), control.type === "checkbox");
      if (control.localName === "select") schema = choiceSchema(choicesOf(control), control.multiple);
      const legend = isChoice ? control.closest("fieldset")?.querySelector("legend") : undefined;
      const label = isChoice ? legend && textOf(legend) : nameOf(control);
      const description = [label, schema.description].filter(Boolean).join(". ") || undefined;
      const isFilled = control.matches("[type=checkbox],[type=radio]")
        ? group.some((one) => one.checked)
        : control.value;
      return [name, { ...schema, description }, !control.required || Boolean(isFilled)];
    }),
  );
}

export function gestureSchema(target: Element, declared?: Gesture): Schema | undefined {
  const control = controlOf(target);
  switch (gestureOf(target, declared)) {
    case "fill":
      return objectSchema([["text", textSchema(control)]]);
    case "select":
      return objectSchema([
        ["value", choiceSchema(choicesOf(target), (control as HTMLSelectElement).multiple)],
      ]);
    case "press":
      return objectSchema([
        ["key", { type: "string", description: "Enter by default", maxLength: 20 }, true],
      ]);
    case "submit":
      return formSchema(target);
    case "click":
    case "hover":
      return undefined;
    default:
      throw new Error(`"${declared}" is not an action; use click, fill, select, press, hover or submit`);
  }
}
