// Tells what a site puts around each of its pages from the page's own content.
import { closest } from "../../../runtime/dom/tree.ts";

const LANDMARKS = "nav,header,footer,[role=navigation],[role=banner],[role=contentinfo],[role=menubar]";
const CONTENT = "main,[role=main],article,textarea,thead";
const AROUND =
  /(^|[-_ ])(header|footer|banner|(main|top|meta|site)?(nav|menu)(bar|igation)?|sidebar|topbar|(bread)?crumbs?)($|[-_ ])/i;
const STRIP = /(^|[-_ ])(tabs|pagin\w*|pager|tools|toolbar|toc|actions|buttons)($|[-_ ])/i;

/** A wrapper of the whole page may be named for the menu that it has. */
const isNamed = (element: Element, words: RegExp): boolean =>
  element !== document.body &&
  element !== document.documentElement &&
  words.test(`${element.id} ${element.getAttribute("class") ?? ""}`) &&
  element.getBoundingClientRect().width * element.getBoundingClientRect().height <
    0.4 * innerWidth * Math.max(innerHeight, document.body.scrollHeight) &&
  !element.querySelector(CONTENT);

export function isFurniture(element: Element): boolean {
  const around = closest(element, (outer) => outer.matches(LANDMARKS) || isNamed(outer, AROUND));
  return around !== undefined && !around.parentElement?.closest("main,article,[role=main],form,li,tr");
}

/** Whether the things that repeat in an element are ways to go somewhere, and no data. */
export const isMenu = (element: Element): boolean =>
  isFurniture(element) ||
  closest(
    element,
    (outer) => outer.matches("nav,[role=tablist],[role=menu],[role=toolbar]") || isNamed(outer, STRIP),
  ) !== undefined;

/** An editor's row of buttons formats a text, which a form takes whole. */
export const isInToolbar = (control: Element): boolean =>
  control.matches("button") &&
  (control.closest("[role=toolbar]") !== null ||
    (control.parentElement?.querySelectorAll(":scope>button").length ?? 0) > 8) &&
  document.querySelector("textarea,[contenteditable]") !== null;
