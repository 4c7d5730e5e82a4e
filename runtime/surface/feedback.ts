import type { Feedback } from "../../protocol/index.ts";
import { type ShownItem, shownFeedback } from "../dom/feedback.ts";
import { SEVERITIES } from "../dom/messages.ts";
import * as LIMIT from "../limits.ts";
import type { Scene } from "./scene.ts";

/** The element that shows an item, or the control that it is about. */
export const elementOf = new WeakMap<Feedback, Element>();

const arrivals = new WeakMap<Element, number>();
let lastArrival = 0;

/** Numbers elements in the order in which they were first seen. */
function arrivalOf(element: Element): number {
  if (!arrivals.has(element)) arrivals.set(element, ++lastArrival);
  return arrivals.get(element) as number;
}

/** All feedback, the most severe first. */
export function readFeedback(scene: Scene): Feedback[] {
  const { reader, registry, catalog } = scene;
  const feedback = new Map<string, Feedback>();
  const add = ({ guessed, element, ...item }: ShownItem) => {
    const message = reader.optional(item.message, LIMIT.DESCRIPTION);
    const field = reader.optional(item.field);
    if (!message || !scene.isActive(catalog.regions.get(item.scope ?? ""))) return;
    const key = `${field}\n${message}`;
    const severity = SEVERITIES.find((known) => known === item.severity) ?? "info";
    const id = reader.optional(item.id) ?? field ?? `${severity}_${feedback.size + 1}`;
    const scope = reader.optional(item.scope, LIMIT.ID);
    const told = feedback.get(key) ?? { id, message, severity, field, scope, guessed };
    feedback.set(key, told);
    // Of two with the same words, the newer stands for both.
    const twin = elementOf.get(told);
    if (element && (!twin || arrivalOf(twin) < arrivalOf(element))) elementOf.set(told, element);
    if (element) arrivalOf(element);
  };
  for (const { value: source } of registry.feedbackSources) {
    reader.attempt("feedback", () => {
      for (const said of [source()].flat())
        if (said) add(typeof said === "string" ? { message: said } : said);
    });
  }
  // A rule that is no selector, or that throws, must not silence the page.
  const shown = reader.attempt("messages", () => shownFeedback(catalog, registry.options.messages ?? {}));
  for (const item of shown ?? shownFeedback(catalog, {})) add(item);
  return [...feedback.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}
