// Attributes that are spelt right, and cannot do their work where they stand.
import { phrase } from "../../../../protocol/phrase";
import { isSelector } from "../../../../runtime/adapters/markup.ts";
import { closest } from "../../../../runtime/dom/tree.ts";
import type { Facts, Found } from "./rule";

const TOOL_ONLY = ["kind", "confirm", "action", "handoff", "until"].map((name) => `data-pling-${name}`);

export function* badSelectors({ elements }: Facts): Iterable<Found> {
  for (const element of elements) {
    const until = element.getAttribute("data-pling-until");
    if (!until || isSelector(until)) continue;
    yield {
      rule: "bad-selector",
      severity: "error",
      element,
      message: phrase(
        'data-pling-until is "{0}", which is not a CSS selector, so the action cannot run.',
        until.slice(0, 120),
      ),
      fix: "Write a selector that matches once the action has taken effect.",
    };
  }
}

export function* strayFields({ elements }: Facts): Iterable<Found> {
  for (const element of elements) {
    const field = element.getAttribute("data-pling-field");
    if (field === null || closest(element, (outer) => outer.hasAttribute("data-pling-record"))) continue;
    yield {
      rule: "field-without-record",
      severity: "error",
      element,
      message: phrase(
        'The field "{0}" is in no element with data-pling-record, so no agent sees it.',
        field.slice(0, 60),
      ),
      fix: "Put data-pling-record on its row, or use data-pling-state for a value of the page. A record from a script takes its fields from the script.",
    };
  }
}

export function* strayOptions({ elements }: Facts): Iterable<Found> {
  for (const element of elements) {
    const option = TOOL_ONLY.find((name) => element.hasAttribute(name));
    if (!option || element.hasAttribute("data-pling-tool")) continue;
    yield {
      rule: "bad-declaration",
      severity: "warning",
      element,
      message: phrase("{0} is on an element without data-pling-tool, where it does nothing.", option),
      fix: "Move it to the element that has data-pling-tool. A tool from a script takes its options from the script.",
    };
  }
}
