// Drafts a pack from one document, in code. All of it is a proposal until the person ticks it.
import type { PackRule } from "../../../protocol";
import { faceOf } from "../../../runtime/dom/sight.ts";
import { closest, descendants, textOf } from "../../../runtime/dom/tree.ts";
import { addressOf } from "../packs/frames";
import { accessibleName } from "../packs/names";
import { isSecret, selectIn } from "../packs/reading";
import { markedMessages } from "../witness/marks";
import { CONTROLS, controlRule, enterRule } from "./controls";
import { formRules } from "./forms";
import { isFurniture, isInToolbar } from "./furniture";
import { findLists, type List } from "./lists";
import { collectionOf, findPagers, pagerRule } from "./paging";
import { fieldRule, listRule, rowToolRule } from "./rows";
import { classesOf, isShown, selectorFor } from "./selectors";
import { Ids } from "./words";

const MOST_CONTROLS = 50;
/** The parameters by which an app with one path chooses its page. */
const ROUTING =
  /^@?(do|action|controller|module|view|template|task|op|mode|cmd|route|r|page|_task|_action)$/i;

/** The pages that are of this one's kind. */
function pathPattern(): string {
  const { pathname, searchParams } = addressOf(window);
  const path = pathname
    .replace(/[^/]*[\da-f-]{20,}[^/]*/gi, "*")
    .replace(/%..|\d+/g, (found) => (found[0] === "%" ? found : "#"));
  const routes = [...searchParams].filter(
    ([key, value]) => ROUTING.test(key) && /^[a-z][\w./-]*$/i.test(value),
  );
  return routes.length > 0 ? `${path}?*${routes.map((pair) => pair.join("=")).join("*")}*` : path;
}

/** What stands around each page of a site holds wherever it is found. */
function placed(rule: PackRule, element = selectIn(document, rule.select)[0]): PackRule {
  return element && isFurniture(element) ? { ...rule, optional: true } : { match: [pathPattern()], ...rule };
}

function looseControls(isTaken: (control: Element) => boolean, ids: Ids): PackRule[] {
  const seen = new Set<string>();
  const isWanted = (control: Element) => {
    const { href, origin, protocol, download } = control as HTMLAnchorElement;
    const leaves = href && protocol !== "javascript:" && (origin !== addressOf(window).origin || download);
    const isJump = /^#[^/!]/.test(control.getAttribute("href") ?? "") || (href && control.closest("thead"));
    const key = `${accessibleName(control)} ${href}`;
    const isNumber = href && /^\d+$/.test(textOf(control));
    return (
      !leaves &&
      !isJump &&
      !isNumber &&
      !control.matches("[type=radio]") &&
      !(href && seen.has(key)) &&
      seen.add(key)
    );
  };
  const rank = (control: Element) => Number(control.matches("a[href]")) + 2 * Number(isFurniture(control));
  return descendants(document.body, CONTROLS)
    .filter(
      (control) =>
        !isTaken(control) && !isInToolbar(control) && isShown(faceOf(control)) && isWanted(control),
    )
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_CONTROLS)
    .flatMap((control) => {
      const rule = controlRule(control, ids);
      const withEnter = rule && !control.closest("form") && enterRule(control, rule, ids);
      return [rule, withEnter].filter((one) => typeof one === "object");
    });
}

/** Only a message that is on the page can be learnt. */
function messageRules(): PackRule[] {
  const rules = markedMessages().flatMap(([severity, source]): PackRule[] => {
    const element = source instanceof Element ? source : (source.parentElement as Element);
    const classes = [...element.classList]
      .filter((name) => !/\d/.test(name))
      .map((name) => `.${CSS.escape(name)}`);
    return classes.length > 0 && !element.querySelector(CONTROLS)
      ? [{ select: element.localName + classes.join(""), severity }]
      : [];
  });
  return [...new Map(rules.map((rule) => [rule.select, rule])).values()];
}

const rowAround = (element: Element, { rows }: List) => rows.find((row) => row.contains(element));

export function draftRules(): PackRule[] {
  const [ids, used] = [new Ids(), new Set<Element>()];
  const drafted = findLists().flatMap((list) => {
    const rule = listRule(list, ids);
    return rule ? [{ list, rule }] : [];
  });
  const pagers = drafted.length > 0 ? findPagers() : [];
  const rows = new Set(drafted.flatMap(({ list }) => list.rows));
  const isInRow = (element: Element) => closest(element, (outer) => rows.has(outer)) !== undefined;
  if (drafted[0]) drafted[0].rule.collection = collectionOf(pagers);
  for (const { select } of pagers) for (const control of selectIn(document, select)) used.add(control);
  const forms = descendants(document.body, "form,[role=form]").filter((form) => !isInRow(form));
  const rules = [
    ...drafted.map(({ rule }) => rule),
    ...forms.flatMap((form) => formRules(form, ids, isInRow, used)),
    ...pagers.map((pager) => pagerRule(pager, ids)),
    ...looseControls((control) => used.has(control) || isInRow(control), ids),
  ];
  return [...rules.map((rule) => placed(rule)), ...messageRules()];
}

/** The rule for what the person points at. In a list's row, it comes inside that list's rule. */
export function pickedRule(hit: Element): PackRule | undefined {
  const control = (hit.closest("label")?.control ?? closest(hit, (outer) => outer.matches(CONTROLS))) as
    | Element
    | undefined;
  const ids = new Ids();
  if (isSecret(control ?? hit)) return undefined;
  for (const list of findLists()) {
    const row = rowAround(hit, list);
    const rule = row && listRule(list, new Ids());
    if (!row || !rule) continue;
    const part = control ? rowToolRule(control, row, list, ids) : fieldRule(hit, row, list, ids);
    return placed({ ...rule, declare: [part] });
  }
  const isPressed = !control && getComputedStyle(hit).cursor === "pointer";
  const words = textOf(hit).slice(0, 80);
  const rule: PackRule | undefined = control
    ? controlRule(control, ids)
    : isPressed
      ? {
          select: selectorFor(hit),
          tool: ids.from(words),
          desc: words || "Press",
          kind: "write",
          action: "click",
        }
      : { select: selectorFor(hit), state: ids.from(hit.id || (classesOf(hit).at(-1) ?? "text")) };
  return rule && placed(rule, hit);
}
