// Drafts a form as one action for each of its buttons.
import type { PackRule } from "../../../protocol";
import { isPassword } from "../../../runtime/dom/controls.ts";
import { faceOf } from "../../../runtime/dom/sight.ts";
import { textOf } from "../../../runtime/dom/tree.ts";
import { accessibleName, tidy } from "../packs/names";
import { takesValue } from "../packs/params";
import { isFurniture } from "./furniture";
import { isShown, selectorFor } from "./selectors";
import { Ids, lasting, looksHarmful, looksLikeSearch, looksLikeWrite } from "./words";

const [MOST_BUTTONS, MOST_PARAMS] = [6, 50];
const SUBMITS = "button:not([type=button],[type=reset]),input[type=submit],input[type=image]";
const FIELDS = "input,select,textarea,[contenteditable=true],[contenteditable='']";

/** The smallest element that holds a radio's whole group, and no other. */
function groupOf(radio: HTMLInputElement, form: Element): Element | undefined {
  const radios = [...form.querySelectorAll<HTMLInputElement>("input[type=radio]")];
  const own = radios.filter(({ name }) => name === radio.name);
  let group: Element = radio;
  while (!own.every((one) => group.contains(one))) group = group.parentElement as Element;
  const isAlone = radios.filter((one) => group.contains(one)).length === own.length;
  return own.length > 1 && isAlone && group !== form ? group : undefined;
}

/** A form that is laid out as a table may have its labels in the cell before, and tie them to nothing. */
function wordsBeside(field: Element): string {
  const before = (field.closest("td,dd") ?? field).previousElementSibling;
  return before?.matches("th,td,dt,label,legend") && !before.querySelector(FIELDS)
    ? tidy(textOf(before)).slice(0, 60)
    : "";
}

function headingBefore(form: Element): Element | undefined {
  const isBefore = (one: Element) => one.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING;
  const headings = isFurniture(form) ? [] : [...document.querySelectorAll("h1,h2,h3")];
  return headings.findLast((one) => isBefore(one) && isShown(one) && !isFurniture(one));
}

function paramRule(field: Element, form: Element, names: Ids): PackRule {
  const named = field.matches(FIELDS) ? accessibleName(field) : "";
  const legend = field.matches(FIELDS) ? null : field.closest("fieldset")?.querySelector("legend");
  const label = named || (legend ? tidy(textOf(legend)) : wordsBeside(field));
  const key = (field.querySelector("input") ?? field).getAttribute("name") ?? field.id;
  // Providers take only ASCII in the name of an input, and a long label is mostly advice.
  const [ascii = "value"] = [label.split(" ").length <= 3 ? label : "", key, label].filter((words) =>
    /^[ -~]*[a-z][ -~]*$/i.test(words),
  );
  const param = names.from(ascii).replace(/^record$/, "record_");
  return {
    select: selectorFor(field, form),
    param,
    named: lasting(named),
    desc: named ? undefined : label || undefined,
  };
}

/** `isInRow` keeps out the controls that belong to a list's rows. `used` gets every control that is accounted for. */
export function formRules(
  form: Element,
  ids: Ids,
  isInRow: (element: Element) => boolean,
  used: Set<Element>,
): PackRule[] {
  const own = (selector: string) => [...form.querySelectorAll(selector)].filter((one) => !isInRow(one));
  const fields = own(FIELDS).filter((one) => !one.matches(SUBMITS) && isShown(faceOf(one)));
  const buttons = own(SUBMITS).filter((one) => isShown(one) && !used.has(one));
  const inputs = new Set(
    fields
      .flatMap((one) => (one.matches("[type=radio]") ? (groupOf(one as HTMLInputElement, form) ?? []) : one))
      .filter(takesValue),
  );
  const texts = [...inputs].filter((one) => one.matches("input:not([type=checkbox])"));
  // Signing in is the person's own step.
  const isSignIn = fields.filter(isPassword).length === 1 && inputs.size <= 2 && texts.length <= 1;
  if (!isSignIn && buttons.length === 0 && texts.length !== 1) return [];
  for (const control of [...fields.filter((one) => isPassword(one) || takesValue(one)), ...buttons])
    used.add(control);
  // A new password is theirs to choose too, and such a form has nothing else to fill.
  if (isSignIn || (inputs.size === 0 && fields.some(isPassword))) return [];

  const names = new Ids();
  const declare = [...inputs].slice(0, MOST_PARAMS).map((field) => paramRule(field, form, names));
  const method = form.getAttribute("method")?.toLowerCase();
  const override = form.querySelector("[name=_method]")?.getAttribute("value");
  const hasSearchBox = texts.some((box) => looksLikeSearch(box, accessibleName(box)));
  const box =
    hasSearchBox && texts.length === 1 ? declare[[...inputs].indexOf(texts[0] as Element)] : undefined;
  if (box) Object.assign(box, { param: names.from("text"), desc: "The words to look for" });
  const select = selectorFor(form);
  // The heading of a page that has a number in its address is that one record's.
  const heading = /\d/.test(location.pathname + location.search) ? undefined : headingBefore(form);
  const about = tidy(form.ariaLabel ?? (heading ? textOf(heading) : "")).slice(0, 60);
  const seen = new Set<string>();
  const distinct = buttons.filter(
    (button) => !seen.has(accessibleName(button)) && seen.add(accessibleName(button)),
  );
  return (distinct.length > 0 ? distinct : [undefined]).slice(0, MOST_BUTTONS).map((button) => {
    const name = button ? accessibleName(button) : "";
    const isOnlyBox = hasSearchBox && texts.length === 1 && distinct.length <= 1;
    const saysSearch = button !== undefined && looksLikeSearch(button, name);
    const isPosted = (button?.getAttribute("formmethod")?.toLowerCase() ?? method) === "post";
    const writes = looksLikeWrite(name) && !(hasSearchBox && !isPosted);
    const isSearch = !writes && (isPosted ? saysSearch && isOnlyBox : saysSearch || isOnlyBox);
    const words = isSearch ? "Search" : name || `Enter ${declare[0]?.named ?? declare[0]?.param}`;
    const isHarmful =
      looksHarmful(button ?? form, name) ||
      (distinct.length <= 1 && looksHarmful(form, `${form.getAttribute("action")} ${override}`));
    return {
      select,
      tool: ids.from(words),
      desc: about && !isSearch ? `${words}: ${about}` : words,
      kind: isHarmful ? "danger" : isSearch || (method === "get" && !isPosted && !writes) ? "read" : "write",
      enter: button ? undefined : true,
      click: button && [{ select: selectorFor(button, form), named: lasting(name) }],
      declare: declare.length > 0 ? declare : undefined,
    };
  });
}
