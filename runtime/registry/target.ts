import { type Action, toolOf } from "./model.ts";

/** The element that an action works on. `null` means that it should have one, and that it is missing. */
export function targetOf(action: Action): Element | null | undefined {
  const { target } = toolOf(action);
  if (target === undefined) return action.element;
  if (typeof target === "function") return target() ?? null;
  if (typeof target !== "string") return target;
  const { element } = action;
  return (element ?? document).querySelector(target) ?? element?.shadowRoot?.querySelector(target) ?? null;
}
