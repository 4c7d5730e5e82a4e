import type { Catalog } from "../registry/model.ts";
import type { FeedbackItem, MessageRules } from "../types.ts";
import { nameOf, whyHidden } from "./availability.ts";
import { classify, messagesIn } from "./messages.ts";
import { faceOf, isDisplayed } from "./sight.ts";
import { descendants, SENSITIVE, textOf } from "./tree.ts";

export interface ShownItem extends FeedbackItem {
  guessed?: boolean;
  /** The message, or the control that is invalid. */
  element?: Element;
}

const INVALID = '[aria-invalid]:not([aria-invalid="false"],[aria-invalid=""])';

const fieldOf = (control: Element) => control.getAttribute("name") || nameOf(control) || control.id;

const saidBy = (element: Element) => (element.closest(SENSITIVE) ? "[hidden]" : textOf(element));

/** The elements that explain why a control is invalid. */
function explanations(control: Element): Element[] {
  const ids = control.getAttribute("aria-errormessage") ?? control.getAttribute("aria-describedby") ?? "";
  const root = control.getRootNode() as Document;
  return ids
    .split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? [])
    .filter((one) => !whyHidden(one));
}

/** The controls that ARIA or the browser's own validation marks. `told` gets every element that they account for. */
function invalidFields({ feedbackElements, forms }: Catalog, told: Set<Element>): ShownItem[] {
  const marked = feedbackElements.filter(({ element }) => element.matches(INVALID));
  const refused = forms.flatMap((form) =>
    form.matches(":invalid") ? descendants(form, ":user-invalid") : [],
  );
  return [...marked, ...refused.map((element) => ({ element, region: undefined }))].flatMap(
    ({ element, region }) => {
      if (told.has(element) || whyHidden(faceOf(element))) return [];
      const sources = explanations(element);
      for (const source of [element, ...sources]) told.add(source);
      const message = sources.map(saidBy).join(" ") || (element as HTMLInputElement).validationMessage;
      return {
        message: message || "The value is not valid.",
        severity: "error",
        field: fieldOf(element) || "a field",
        scope: region?.id,
        element,
      };
    },
  );
}

/** The elements that a site's rules name as messages, announced or not. */
function ruledMessages(rules: MessageRules): Element[] {
  return Object.values(rules)
    .flatMap((rule) => (typeof rule === "string" ? [...document.querySelectorAll(rule)] : []))
    .filter((element) => !element.closest("[data-pling-ignore],[contenteditable]"));
}

/** What the page is telling the person through ARIA, the browser's own validation, and the site's rules. */
export function shownFeedback(catalog: Catalog, rules: MessageRules): ShownItem[] {
  const told = new Set<Element>();
  const items = invalidFields(catalog, told);
  const add = (element: Element, scope?: string) => {
    const isTold = [...told].some((other) => other.contains(element) || element.contains(other));
    // A modal hides the rest of the page from ARIA, with the toasts that a person still sees.
    if (isTold || !isDisplayed(element) || !textOf(element)) return;
    told.add(element);
    items.push({ id: element.id, message: saidBy(element), ...classify(element, rules), scope, element });
  };
  for (const { element, region, holdsRecords = false, row } of catalog.feedbackElements) {
    for (const message of messagesIn(element, holdsRecords, Boolean(row))) add(message, region?.id);
  }
  for (const element of ruledMessages(rules)) add(element);
  return items;
}
