// Finds the messages in a page's live regions. Libraries make whole tables live too, and those say nothing.
import type { MessageRules, Severity } from "../types.ts";
import { markedSeverity, OPERATED } from "./severity.ts";
import { closest, parentOf, textOf } from "./tree.ts";

export const SEVERITIES = ["error", "warning", "success", "info"] as const;

const ALERT = "[role=alert],[aria-live=assertive]";
const DECLARED = "[data-pling-severity]";
const LIVE = `${ALERT},${DECLARED},[role=status],[aria-live=polite]`;
const TABLE = "table,dl,[role=table],[role=grid],[role=treegrid],[role=tree],[role=feed]";
const CONTENT = `${TABLE},form,article,[data-pling-ignore],[contenteditable]`;
const BLOCK = "div,p,li,section,h1,h2,h3,h4,h5,h6";
const LONGEST_UNANNOUNCED = 300;

const hasOwnText = (element: Element) =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

const childrenWithText = (element: Element) =>
  [...element.children].filter((child) => !child.matches(OPERATED) && textOf(child));

/** The items of a stack of messages, or the element alone. */
function itemsOf(element: Element): Element[] {
  const children = childrenWithText(element);
  const isList = (one: Element) => one.matches("ol,ul");
  if (hasOwnText(element) || element.matches("li") || children.length === 0) return [element];
  if (children.length === 1 || children.every(isList)) return children.flatMap(itemsOf);
  return children.every((child) => child.matches(BLOCK)) ? children : [element];
}

/** Whether an item is in a layer of its own over the page, which holds nothing but its region. */
function floats(item: Element, region: Element): boolean {
  const layer = closest(item, (outer) => getComputedStyle(outer).position === "fixed");
  return layer !== undefined && textOf(layer).length <= textOf(region).length;
}

function blocksIn(region: Element): number {
  const isLeaf = (block: Element) => !block.querySelector(BLOCK) && textOf(block);
  return [...region.querySelectorAll(BLOCK)].filter(isLeaf).length;
}

/** The messages that an element holds. `holdsRecords` and `isInRecord` come from the declarations. */
export function messagesIn(region: Element, holdsRecords: boolean, isInRecord: boolean): Element[] {
  // Of nested live regions, the inner ones say it better.
  if (!region.matches(LIVE) || holdsRecords || region.matches(TABLE)) return [];
  if (region.querySelector(`${CONTENT},[role=alert],[role=status]`)) return [];
  if (region.matches(`[role=alert],${DECLARED}`)) return [region];
  if (isInRecord || region.closest(TABLE) || region.querySelector(DECLARED)) return [];
  // A status may have a title and a text. More than that is content, unless it floats as toasts do.
  const isStatus = region.matches("[role=status]");
  const isBrief = !region.matches("ul,ol,:has(li)") && blocksIn(region) <= (isStatus ? 2 : 1);
  const items = isBrief && isStatus ? [region] : itemsOf(region);
  return items.filter(
    (item) =>
      textOf(item).length <= LONGEST_UNANNOUNCED &&
      (isBrief || floats(item, region) || (!item.matches("li") && markedSeverity(item))),
  );
}

/** The elements whose markup speaks for a message: itself, the wrappers that hold nothing else, and its parts. */
function partsOf(message: Element): Element[] {
  const [parts, text] = [[message], textOf(message)];
  for (let outer = parentOf(message); outer && outer !== document.body; outer = parentOf(outer)) {
    if (outer.children.length > 3 || textOf(outer) !== text) break;
    parts.push(outer);
  }
  return [...parts, ...[...message.querySelectorAll("*")].filter((part) => !part.closest(OPERATED))];
}

/** The severity that a site's own rules give a message. The browser's `alert` has no element. */
export function ruledSeverity(
  rules: MessageRules,
  text: string,
  parts: Element[] = [],
): Severity | undefined {
  return SEVERITIES.find((severity) => {
    const rule = rules[severity];
    if (typeof rule === "function") return rule(text, parts[0]);
    return rule && parts.some((part) => part.matches(rule));
  });
}

export function classify(message: Element, rules: MessageRules): { severity: Severity; guessed?: true } {
  const parts = partsOf(message);
  const attribute = message.closest(DECLARED)?.getAttribute("data-pling-severity")?.toLowerCase();
  const declared =
    SEVERITIES.find((known) => known === attribute) ?? ruledSeverity(rules, textOf(message), parts);
  if (declared) return { severity: declared };
  // Libraries announce a success as an alert too, so the role says only that it matters.
  const byRole = message.closest(ALERT) ? "warning" : "info";
  return { severity: parts.map(markedSeverity).find(Boolean) ?? byRole, guessed: true };
}
