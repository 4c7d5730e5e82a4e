export const COMPOSER = "composer";

export function focusComposer(): void {
  document.getElementById(COMPOSER)?.focus();
}

/** Tells the keys that an input method is using, such as the Enter that confirms a word. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
