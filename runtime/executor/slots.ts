// The `{{param}}` slots in a flow's steps.
import { mapTexts } from "../registry/sensitive.ts";
import type { Input } from "../types.ts";

const SLOT = /\{\{\s*([\w-]+)\s*\}\}/g;

/** The names of the slots, anywhere in a value. */
export const slotsOf = (template: unknown): string[] =>
  Array.from(JSON.stringify(template ?? "").matchAll(SLOT), ([, name = ""]) => name);

/** Fills the slots. A text that is one slot alone takes the value with its type, or is left out with it. */
export function fillSlots<T>(template: T, values: Input): T {
  return mapTexts(template, (text) => {
    const [slot, name = ""] = [...text.matchAll(SLOT)][0] ?? [];
    return slot === text ? values[name] : text.replace(SLOT, (_, other) => values[other] ?? "");
  });
}

/** Whether a value is made from slots, and the caller gave none of them. */
export function isOmitted(template: unknown, values: Input): boolean {
  const names = slotsOf(template);
  return names.length > 0 && names.every((name) => values[name] === undefined || values[name] === null);
}
