import { controlValue, isControl, isPassword } from "../dom/controls.ts";
import { choicesOf } from "../dom/inputs.ts";
import { textOf } from "../dom/tree.ts";
import type { Declared } from "../registry/model.ts";
import { type SensitiveMode, sensitive } from "../registry/sensitive.ts";
import type { ToolOptions } from "../types.ts";

const PREFIX = "data-pling-";
const CHOSEN = ":checked,[aria-checked=true],[aria-pressed=true]";

/** The attributes that shape the catalog. The others are read when they are needed. */
export const MARKUP_ATTRIBUTES =
  "tool desc kind confirm action params target examples handoff until record field state scope role ignore"
    .split(" ")
    .map((name) => PREFIX + name);

export interface Marked extends Declared {
  recordId?: string;
  isField: boolean;
  isState: boolean;
}

const attribute = (element: Element, name: string) => element.getAttribute(PREFIX + name) ?? undefined;

/** Reads an element's `data-pling-*` attributes, given the names of all its attributes. */
export function readMarkup(element: Element, names: string[]): Marked | undefined {
  if (!names.some((name) => name.startsWith(PREFIX))) return undefined;
  const marked: Marked = {
    isField: names.includes("data-pling-field"),
    isState: names.includes("data-pling-state"),
  };
  if (names.includes("data-pling-record")) marked.recordId = attribute(element, "record");
  if (names.includes("data-pling-tool")) marked.tools = [{ value: markupTool(element, names) }];
  if (names.includes("data-pling-scope")) {
    const value = {
      id: attribute(element, "scope") ?? "",
      description: marked.tools ? undefined : attribute(element, "desc"),
      role: attribute(element, "role"),
      get label() {
        return attribute(element, "label");
      },
    };
    marked.scope = { value };
  }
  return marked;
}

function markupTool(element: Element, names: string[]): ToolOptions {
  const id = element.getAttribute("data-pling-tool") ?? "";
  const tool: Record<string, unknown> = { id, desc: element.getAttribute("data-pling-desc") };
  // With no description of its own, an id that is a phrase is the description, as in `v-tool`.
  if (!tool.desc && /\s|[^ -~]/.test(id.split("@")[0] ?? "")) [tool.id, tool.desc] = [undefined, id];
  tool.desc ||= element.getAttribute("aria-label") ?? (isControl(element) ? "" : textOf(element));
  for (const name of names) {
    const key = name.startsWith(PREFIX) ? name.slice(PREFIX.length) : "";
    if (key === "" || key === "tool" || key === "desc") continue;
    const value = element.getAttribute(name) ?? "";
    if (key === "kind" || key === "action") tool[key] = value.trim().toLowerCase();
    if (key === "params" || key === "target" || key === "label") tool[key] = value;
    if (key === "confirm") tool.confirm = value === "always" ? value : value !== "false";
    if (key === "examples") tool.examples = value.split("|").map((example) => example.trim());
    if (key === "handoff" || key === "until") {
      const until = attribute(element, "until");
      const check = () => (until ? document.querySelector(until) : !element.isConnected);
      const reason = attribute(element, "handoff");
      Object.assign(
        tool,
        reason === undefined ? { expect: { check } } : { handoff: { reason, expect: { check } } },
      );
    }
  }
  return tool as unknown as ToolOptions;
}

function shownValue(element: Element): unknown {
  if (isControl(element)) return controlValue(element);
  if (!element.firstElementChild || !element.matches("fieldset,[role=radiogroup]")) return textOf(element);
  return choicesOf(element).find((choice) => choice.element.matches(CHOSEN))?.label ?? "";
}

/** The value of a field or state element: its text, or a control's value. */
export function markupValue(element: Element): unknown {
  if (isPassword(element)) return undefined;
  const value = attribute(element, "value") ?? shownValue(element);
  const mode = attribute(element, "sensitive");
  return mode === undefined || value === undefined ? value : sensitive(value, mode as SensitiveMode);
}
