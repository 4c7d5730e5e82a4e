import type { Catalog } from "../registry/model.ts";
import type { FeedbackItem } from "../types.ts";
import { nameOf, whyHidden } from "./availability.ts";
import { faceOf } from "./sight.ts";
import { descendants, SENSITIVE, textOf } from "./tree.ts";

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

/** What the page is telling the person through ARIA and the browser's own validation. */
export function shownFeedback({ feedbackElements, forms }: Catalog): FeedbackItem[] {
  const items: FeedbackItem[] = [];
  const told = new Set<Element>();
  const invalid = (control: Element, scope?: string) => {
    if (told.has(control) || whyHidden(faceOf(control))) return;
    const sources = explanations(control);
    for (const source of [control, ...sources]) told.add(source);
    const message = sources.map(saidBy).join(" ") || (control as HTMLInputElement).validationMessage;
    items.push({
      message: message || "The value is not valid.",
      severity: "error",
      field: fieldOf(control),
      scope,
    });
  };
  for (const { element, region } of feedbackElements) {
    if (element.matches('[aria-invalid]:not([aria-invalid="false"],[aria-invalid=""])'))
      invalid(element, region?.id);
  }
  for (const form of forms) {
    if (form.matches(":invalid")) for (const control of descendants(form, ":user-invalid")) invalid(control);
  }
  for (const { element, region } of feedbackElements) {
    const isAlert = element.matches("[role=alert],[aria-live=assertive]");
    if (told.has(element) || !(isAlert || element.matches("[role=status],[aria-live=polite]"))) continue;
    // Of nested live regions, the inner ones say it better.
    if (element.querySelector("[role=alert],[role=status]") || whyHidden(element)) continue;
    const severity = (element.getAttribute("data-pling-severity") ?? (isAlert ? "error" : "info")) as "info";
    items.push({ id: element.id, message: saidBy(element), severity, scope: region?.id });
  }
  return items;
}
