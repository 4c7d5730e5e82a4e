// Names and words that the runtime does not know, and passes over in silence.
import { phrase } from "../../../../protocol/phrase";
import { MARKUP_ATTRIBUTES } from "../../../../runtime/adapters/markup.ts";
import { meantBy } from "../spelling";
import type { Facts, Found } from "./rule";

const PREFIX = "data-pling-";
// Upstream Pling marks its own widgets with `ui`.
const NAMES = [...MARKUP_ATTRIBUTES.map((name) => name.slice(PREFIX.length)), "value", "severity", "ui"];
const OPTIONS =
  "id desc label kind confirm action params available expect run target reveal handoff steps examples".split(
    " ",
  );

/** The words that each attribute takes, and what comes of any other. */
const WORDS = {
  confirm: {
    words: ["always", "true", "false"],
    effect: phrase("it asks, but the person can allow it for good"),
  },
  severity: {
    words: ["error", "warning", "info", "success"],
    effect: phrase("the message may be misjudged"),
  },
  sensitive: { words: ["hidden", "masked", "token"], effect: phrase("the value is hidden") },
};

function* badWord(
  name: keyof typeof WORDS,
  word: string,
  where: Found["message"],
  element?: Element,
): Iterable<Found> {
  const { words, effect } = WORDS[name];
  if (word === "" || words.includes(word)) return;
  const meant = meantBy(word, words);
  yield {
    rule: "misspelt",
    // Only a slip for "always" leaves a page less guarded than its author thinks.
    severity: meant === "always" ? "error" : "warning",
    element,
    message: phrase(
      '{0} is "{1}", which is not one of {2}, so {3}.',
      where,
      word.slice(0, 40),
      words.join(", "),
      effect,
    ),
    fix: meant ? phrase('Write "{0}".', meant) : "Write one of those words.",
  };
}

const knownName = (name: string, known: string[]): string | undefined =>
  meantBy(name, known) ?? known.find((one) => one.length > 3 && name.startsWith(one));

function* badAttribute(attribute: string, element: Element): Iterable<Found> {
  const [, middle = "", name = ""] = /^(?:data-)?([a-z]+)[-_:](.+)$/.exec(attribute) ?? [];
  const isOurs = attribute.startsWith(PREFIX);
  const isKnown = NAMES.includes(name);
  if (isOurs ? isKnown : !isKnown || !meantBy(middle, ["pling"])) return;
  const meant = knownName(name, NAMES);
  yield {
    rule: "misspelt",
    severity: meant && middle === "pling" ? "error" : "warning",
    element,
    message: phrase("The attribute {0} means nothing to the runtime.", attribute.slice(0, 60)),
    fix: meant ? phrase("Write {0}.", PREFIX + meant) : "Remove it, or use an attribute of the reference.",
  };
}

export function* misspeltMarkup({ elements }: Facts): Iterable<Found> {
  for (const element of elements) {
    for (const attribute of element.getAttributeNames()) yield* badAttribute(attribute, element);
    for (const name of ["confirm", "severity", "sensitive"] as const) {
      const word = element.getAttribute(PREFIX + name) ?? "";
      const isAlways = name === "confirm" && word.toLowerCase() === "always";
      if (!isAlways) yield* badWord(name, word, PREFIX + name, element);
    }
  }
}

export function* misspeltOptions({ declared }: Facts): Iterable<Found> {
  for (const { capability, element, confirm, options = [] } of declared.actions) {
    if (confirm) yield* badWord("confirm", confirm, phrase('The confirm of "{0}"', capability), element);
    for (const option of options.filter((name) => !OPTIONS.includes(name))) {
      const meant = knownName(option, OPTIONS);
      if (!meant || options.includes(meant)) continue;
      yield {
        rule: "misspelt",
        severity: "error",
        element,
        message: phrase(
          '"{0}" has the option "{1}", which means nothing to the runtime.',
          capability,
          option,
        ),
        fix: phrase("Write {0}.", meant),
      };
    }
  }
}
