// The controls of a form, as the inputs of one action.
import { whyUnusable } from "../../../runtime/dom/availability.ts";
import { controlOf, fileInputOf, gestureOf } from "../../../runtime/dom/controls.ts";
import { choicesOf, gestureSchema } from "../../../runtime/dom/inputs.ts";
import { click } from "../../../runtime/dom/pointer.ts";
import { SENSITIVE } from "../../../runtime/dom/tree.ts";
import { controlValue, isOn } from "../../../runtime/dom/values.ts";
import type { Schema, ToolOptions } from "../../../runtime/types.ts";
import type { Applied, Found } from "./matching";
import { whyNotOne } from "./mending";
import { isSecret, publicName, readId, readWords } from "./reading";

/** A longer list of options would cost each request more than a wrong guess does. */
const MOST_LISTED = 40;

export interface Param {
  name: string;
  element: Element;
  description?: string;
  isRequired?: boolean;
}

const isSwitch = (element: Element): boolean =>
  gestureOf(element) === "click" && isOn(controlOf(element)) !== undefined;

/** Whether an element takes a value. A password, a hidden input and a file never do. */
export const takesValue = (element: Element): boolean =>
  !isSecret(controlOf(element)) &&
  !fileInputOf(element) &&
  (gestureOf(element) !== "click" || isSwitch(element));

export const isUsable = ({ element }: Param): boolean => !whyUnusable(element, undefined, () => false);

const paramName = (text: string): string =>
  text
    .replace(/[^\w-]+/g, "_")
    .replace(/^_+|_+$/g, "")
    .replace(/^record$/, "record_")
    .slice(0, 64);

/** A tool's params, or why they cannot be trusted. Where a name is read from the page, a control that shares it is left out. */
export function paramsOf(tool: Found, rules: Applied[]): Param[] | string {
  const params: Param[] = [];
  for (const applied of rules) {
    const { param, named, optional, required, desc } = applied.rule;
    const elements = tool.children.filter((child) => child.applied === applied).map(({ element }) => element);
    const isExcused = elements.length === 0 ? optional : typeof param === "object";
    const cause = isExcused ? undefined : whyNotOne(elements, named);
    if (cause) return `for the input ${typeof param === "string" ? param : applied.place}, ${cause}`;
    for (const element of elements.filter(takesValue)) {
      const name = typeof param === "string" ? param : paramName(readId(param, element) ?? "");
      if (name) params.push({ name, element, description: readWords(desc, element), isRequired: required });
    }
  }
  return params.filter(({ name }) => params.filter((other) => other.name === name).length === 1);
}

/** People and spreadsheets know an option by its label, unless that could be taken for another's value. */
function choiceSchema(element: Element, usual: Schema): Schema {
  const choices = choicesOf(element);
  const labels = choices.map(({ label }) => label);
  const isClear = choices.every(
    (choice, index) =>
      labels.indexOf(choice.label) === index &&
      !choices.some((other) => other !== choice && other.value === choice.label),
  );
  if (!isClear) return usual;
  const one = {
    type: "string",
    enum: labels.length > 0 && labels.length <= MOST_LISTED ? labels : undefined,
  };
  return usual.type === "array" ? { type: "array", items: one } : one;
}

function valueSchema(element: Element): Schema {
  if (isSwitch(element)) return { type: "boolean" };
  if (controlOf(element).matches("input[type=number]")) return { type: "number" };
  const { text, value } = (gestureSchema(element)?.properties ?? {}) as Record<string, Schema>;
  // A list that has to be opened first takes either, and the options of a sensitive one are not told.
  if (value && (text || element.closest(SENSITIVE)))
    return { type: "string", description: "An option's label" };
  return value ? choiceSchema(element, value) : (text ?? { type: "string" });
}

export function schemaEntry({ name, element, description, isRequired }: Param): [string, Schema, boolean] {
  const [schema, control] = [valueSchema(element), controlOf(element)];
  const label = description ?? publicName(control);
  const isTold = label.toLowerCase() !== name.replaceAll("_", " ").toLowerCase();
  const words = [isTold && label, schema.description].filter(Boolean).join(". ");
  // A field that is left out keeps what it holds.
  const isMissing =
    control.matches(":required") && ((control as HTMLInputElement).value === "" || !controlValue(control));
  return [
    name,
    { ...schema, description: words || undefined },
    !(isRequired || (isMissing && !isSwitch(element))),
  ];
}

/** How the step that sets a param works its control. */
export function setterOf({ element }: Param): Partial<ToolOptions> {
  const params = { type: "object" };
  if (!isSwitch(element)) return { params };
  return {
    params,
    run({ value }) {
      const box = controlOf(element);
      if (isOn(box) !== value) click(box);
      if (box.matches("input") && box.isConnected && isOn(box) !== value)
        throw new Error("The box does not hold what was asked.");
    },
  };
}
