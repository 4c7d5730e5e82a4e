import { comboboxOf, controlOf, isControl, isPassword, WIDGETS } from "../dom/controls.ts";
import { choicesOf } from "../dom/inputs.ts";
import { SENSITIVE, textOf } from "../dom/tree.ts";
import { controlValue, isOn, textHolders } from "../dom/values.ts";
import type { Declared } from "../registry/model.ts";
import { type SensitiveMode, sensitive } from "../registry/sensitive.ts";
import type { Gesture, Kind, ToolOptions } from "../types.ts";

const PREFIX = "data-pling-";
const GROUP = "fieldset,[role=radiogroup],[role=listbox]";
/** What a component holds, when it is more than text. */
const PARTS = `${WIDGETS},[role=radiogroup]`;

/** The attributes that shape the catalog. `value` and `severity` are read when needed. */
const NAMES =
  "tool desc kind confirm action label examples handoff until record field state scope role ignore sensitive";
const SHORT_NAMES = new Map(NAMES.split(" ").map((name) => [PREFIX + name, name]));
export const MARKUP_ATTRIBUTES = [...SHORT_NAMES.keys()];

/** An element's attributes, without their prefix. */
export type Marks = Record<string, string | undefined>;

/** `names` are those of all the element's attributes. */
export function marksOf(element: Element, names: string[]): Marks | undefined {
  let marks: Marks | undefined;
  for (const name of names) {
    const short = SHORT_NAMES.get(name);
    if (!short) continue;
    marks ??= {};
    marks[short] = element.getAttribute(name) as string;
  }
  return marks;
}

/** The tool and region among some marks. */
export function declaredBy(element: Element, marks: Marks): Declared {
  const { tool, scope: id, label, desc, role } = marks;
  return {
    tools: tool === undefined ? undefined : [{ value: toolFrom(element, marks) }],
    scope:
      id === undefined ? undefined : { value: { id, label, role, description: tool ? undefined : desc } },
  };
}

export function isSelector(text: string): boolean {
  try {
    return !new DocumentFragment().querySelector(text);
  } catch {
    return false;
  }
}

function toolFrom(element: Element, marks: Marks): ToolOptions {
  const { tool = "", desc, kind, action, confirm, label, examples, handoff, until } = marks;
  // With no description beside it, a phrase is the description, as in `v-tool`.
  const isPhrase = !desc && /^[^@:]*[^!-~]/.test(tool);
  const expect =
    until || handoff
      ? { check: () => (until ? document.querySelector(until) : !element.isConnected) }
      : undefined;
  return {
    id: isPhrase ? undefined : tool,
    desc: isPhrase ? tool : desc || element.ariaLabel || (isControl(element) ? "" : textOf(element)),
    kind: kind?.toLowerCase() as Kind,
    action: action?.toLowerCase() as Gesture,
    confirm: confirm?.toLowerCase() === "always" ? "always" : confirm !== undefined && confirm !== "false",
    label,
    examples: examples?.split("|"),
    // An action whose outcome could never be told is not begun.
    available: until && !isSelector(until) ? () => "Its data-pling-until is not a CSS selector." : undefined,
    expect,
    handoff: handoff && expect ? { reason: handoff, expect } : undefined,
  };
}

/** Whether a field's value can change with no mutation of the DOM. */
export const changesSilently = (field: Element): boolean =>
  field.matches(`${GROUP},${PARTS}`) ||
  (field.firstElementChild !== null && field.querySelector(PARTS) !== null);

export function shownValue(element: Element): unknown {
  if (isControl(element)) return controlValue(element);
  if (
    !(element.firstElementChild || element.role) ||
    !changesSilently(element) ||
    element.querySelector(SENSITIVE)
  )
    return textOf(element);
  if (element.matches(GROUP) || element.querySelector("[role=radiogroup]")) {
    const chosen = choicesOf(element).filter((choice) => isOn(choice.element));
    return chosen.map(({ label }) => label).join(", ");
  }
  const control = controlOf(element);
  const labels = control.getAttribute("aria-labelledby")?.split(" ");
  const isBeside = (holder: Element) => !control.contains(holder) && !labels?.includes(holder.id);
  // A text beside a control is the value, as in a cell with an editor. Only a combobox's input shows its own there.
  const isText = !(isControl(control) && comboboxOf(control)) && textHolders(element).some(isBeside);
  return (isText ? undefined : controlValue(control, element)) ?? textOf(element);
}

/** The value of a field or state element: its text, or a control's value. */
export function markupValue(element: Element): unknown {
  if (isPassword(element)) return undefined;
  const value = element.getAttribute("data-pling-value") ?? shownValue(element);
  const mode = element.closest(SENSITIVE)?.getAttribute("data-pling-sensitive");
  return mode === undefined ? value : sensitive(value, mode as SensitiveMode);
}
