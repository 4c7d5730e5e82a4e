// Chooses in a list that pops up: a combobox's, or a menu button's.
import * as LIMIT from "../limits.ts";
import { comboboxOf } from "./controls.ts";
import { blur, tellFocus } from "./focus.ts";
import type { Check, Hands } from "./hands.ts";
import type { Choice } from "./inputs.ts";
import { announceChange, tap, type } from "./keyboard.ts";
import { matches, noSuchOption, optionsIn, scrollThrough, severalOptions } from "./options.ts";
import { click, pressOn } from "./pointer.ts";
import { descendants, focused, SENSITIVE } from "./tree.ts";
import { chosenTexts, controlValue } from "./values.ts";

const shownLists = () =>
  [...document.querySelectorAll("[role=listbox],[role=menu]")].filter((list) => list.checkVisibility());

/** One visit to a control's list. */
class Picker {
  /** The labels of all the options that it has shown. */
  seen = new Set<string>();
  #control: HTMLInputElement;
  #owner: Element;
  #hands: Hands;
  #others = shownLists();
  #wasOpen: boolean;
  #deadline = performance.now() + LIMIT.OPTIONS_MS;

  constructor(control: Element, hands: Hands) {
    this.#control = control as HTMLInputElement;
    this.#owner = comboboxOf(control) ?? control;
    this.#hands = hands;
    this.#wasOpen = this.#isOpen;
  }

  get takesText(): boolean {
    return this.#control.matches("input:read-write,textarea:read-write");
  }

  get #isOpen(): boolean {
    return this.#owner.ariaExpanded === "true";
  }

  #options = (): Choice[] => {
    const root = this.#control.getRootNode() as Document;
    const named = [this.#control, this.#owner].flatMap((one) =>
      `${one.getAttribute("aria-controls")} ${one.getAttribute("aria-owns")}`.split(" "),
    );
    const lists = [
      ...named.flatMap((id) => root.getElementById(id) ?? []),
      ...shownLists().filter((list) => !this.#others.includes(list)),
    ];
    const options = lists.map(optionsIn).find(({ length }) => length > 0) ?? [];
    for (const { label, element } of options) if (!element.closest(SENSITIVE)) this.seen.add(label);
    return options;
  };

  async pause(): Promise<void> {
    tellFocus();
    await this.#hands.pause();
  }

  async type(text: string): Promise<void> {
    await type(this.#control, text);
    await this.pause();
  }

  async #open(): Promise<void> {
    if (this.#isOpen && this.#options().length > 0) return;
    // A list that opens on the press expects the release to come after it has been drawn.
    const release = pressOn(this.#control);
    await this.pause();
    release();
    await this.pause();
    if (this.#isOpen || this.takesText) return;
    tap(this.#control, "ArrowDown");
    await this.pause();
  }

  /** Looks among the options that are shown, then among those that typing brings, then through them all. */
  async find(wanted: string): Promise<Choice[]> {
    const look = () => {
      const found = matches(this.#options(), wanted);
      return found.length > 0 ? found : undefined;
    };
    await this.#open();
    if (!look() && this.takesText) {
      const wasEmpty = !this.#control.value;
      await this.type(wanted);
      // The page may search by something other than the label. But to empty a field that shows a choice would undo that.
      if (wasEmpty && this.#options().length === 0 && this.seen.size > 0) await this.type("");
    }
    return look() ?? (await scrollThrough(this.#options, look, this.#deadline)) ?? [];
  }

  async close(): Promise<void> {
    const holder = focused() ?? this.#control;
    if (this.takesText) {
      blur();
      await this.pause();
    }
    // An Escape that no list takes would close the dialog around it.
    if (this.#isOpen && !this.#wasOpen) {
      tap(holder, "Escape");
      await this.pause();
    }
    tellFocus();
    blur();
  }
}

/**
 * One option is chosen, or added where several can be. A list is chosen in place of all others.
 * With `isText`, a text that is no option stays, if the control keeps it.
 */
export async function choose(
  target: Element,
  control: Element,
  asked: unknown,
  isText: boolean,
  hands: Hands,
): Promise<Check | undefined> {
  const picker = new Picker(control, hands);
  const field = control as HTMLInputElement;
  const [typedBefore, needsFocus] = [field.value, hands.watchFocus()];
  // Several labels may be shown as one text, and one label may have a comma.
  const labelsIn = (texts: string[]) =>
    texts.flatMap((text) => (picker.seen.has(text) ? text : [text, ...text.split(", ")]));
  const shown = (now: Element) => labelsIn(chosenTexts(now));
  const shownBefore = chosenTexts(control);
  const isList = Array.isArray(asked);
  // A select that is kept for the form knows the options' values.
  const mirrored = descendants(target, "option") as HTMLOptionElement[];
  const names = [asked]
    .flat()
    .map((one) => mirrored.find(({ value }) => value === one)?.label ?? String(one));
  const chosen: Choice[] = [];

  // All are found before any is chosen, so that a refusal leaves the control as it was.
  for (const name of names) {
    const [option, twin] = name ? await picker.find(name) : [];
    if (option && !twin) {
      chosen.push(option);
      continue;
    }
    if (picker.takesText) {
      const text = isText ? name : typedBefore;
      if (field.value !== text) await picker.type(text);
      // The page declares the suggestions, and the next action picks one.
      if (isText && needsFocus()) return undefined;
      if (isText) announceChange(field);
    }
    await picker.close();
    await picker.pause();
    if (
      isText &&
      picker.takesText &&
      field.value === name &&
      (name || !shown(control).some((text) => shownBefore.includes(text)))
    )
      return (now) => ({ value: controlValue(now), holds: (now as HTMLInputElement).value === name });
    if (twin) throw severalOptions(name);
    throw noSuchOption(name, control.closest(SENSITIVE) ? [] : picker.seen);
  }
  const labels = chosen.map(({ label }) => label);
  const had = labelsIn(shownBefore);
  const unwanted = isList ? had.filter((text) => !labels.includes(text)) : [];
  for (const label of new Set([...labels.filter((one) => !had.includes(one)), ...unwanted])) {
    // Where only one can be chosen, the new one has taken the old one's place already.
    if (unwanted.includes(label) && !shown(control).includes(label)) continue;
    const [option] = isList ? await picker.find(label) : chosen;
    if (option) click(option.element);
    await picker.pause();
  }
  if (isList && picker.takesText && field.value && !labels.includes(field.value)) await picker.type("");
  await picker.close();

  return (now, bound) => {
    const texts = [...shown(now), (now as HTMLInputElement).value];
    const isShown = ({ label, element }: Choice) => texts.includes(label) || element.ariaChecked === "true";
    const others = texts.some((text) => picker.seen.has(text) && !labels.includes(text));
    const holds = chosen.every(isShown) && !(isList && others);
    // Some show an option in other words, and some act on it and show nothing. Only another option refutes it.
    if (!holds && !others && !chosen.some(isShown)) return undefined;
    return {
      value: holds && isList ? labels : controlValue(now, bound) || (holds ? labels[0] : undefined),
      holds,
    };
  };
}
