// Drafts the tool of one link, button or field.
import type { PackRule } from "../../../protocol";
import { gestureOf } from "../../../runtime/dom/controls.ts";
import { accessibleName } from "../packs/names";
import { isSecret } from "../packs/reading";
import { selectorFor } from "./selectors";
import { type Ids, kindOf, lasting, looksLikeSearch } from "./words";

export const CONTROLS =
  "a[href],button,input:not([type=hidden i]),select,textarea,summary,[role=button],[role=link],[role=tab],[role=menuitem],[role=checkbox],[role=switch],[role=combobox],[contenteditable=true],[contenteditable='']";

export function controlRule(control: Element, ids: Ids): PackRule | undefined {
  const name = accessibleName(control);
  const words = (name || control.getAttribute("name") || control.id).slice(0, 80);
  if (!words || isSecret(control)) return undefined;
  const rule = { select: selectorFor(control), named: lasting(name) };
  const gesture = gestureOf(control);
  if (gesture === "fill" && control.matches("input") && looksLikeSearch(control, name))
    return { ...rule, tool: ids.from("search"), desc: words, kind: "read", enter: true };
  const kind = gesture === "click" ? kindOf(control, name) : "write";
  const desc =
    { fill: `Type in “${words}”`, select: `Choose in “${words}”` }[gesture as string] ??
    (kind === "read" ? `Go to “${words}”` : words);
  return { ...rule, tool: ids.from(words), desc, kind };
}

/** A box that stands alone may send its text by Enter. */
export function enterRule(control: Element, rule: PackRule, ids: Ids): PackRule | undefined {
  if (rule.enter || !control.matches("input") || gestureOf(control) !== "fill") return undefined;
  return {
    ...rule,
    tool: ids.from(`${rule.tool} enter`),
    desc: `${rule.desc}, and press Enter`,
    enter: true,
  };
}
