export const COMPOSER = "composer";
export const HEADING = "heading";

export function focusHeading(): void {
  document.getElementById(HEADING)?.focus();
}

export function focusComposer(): void {
  document.getElementById(COMPOSER)?.focus();
}

/** Tells the keys that an input method is using, such as the Enter that confirms a word. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

export function onEscape(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key === "Escape" && !isComposing(event)) act();
  };
}
