/** Tells the keys that an input method is using, such as the Enter that confirms a word. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

export function onEscape(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key === "Escape" && !isComposing(event)) act();
  };
}

/** Passes over the second half of a double click, which may land on a button that has just appeared. */
export function onSingleClick(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) act();
  };
}
