// A page's shortcuts, and its popups' "click outside" and Escape, must not hear what is meant for the assistant.
// Libraries listen from the window down, so an event is stopped there, and the assistant's own handlers get a copy.

const UNUSED =
  "pointerdown pointerup mousedown mouseup touchstart touchend contextmenu keyup keypress focusin";

/** It is a plain Event. A MouseEvent would tick a box a second time, and Firefox lets a KeyboardEvent out of a shadow root. */
function copyOf(event: Event): Event {
  const { type, key, code, keyCode, isComposing, shiftKey, altKey, ctrlKey, metaKey, detail } =
    event as KeyboardEvent;
  const told = { key, code, keyCode, isComposing, shiftKey, altKey, ctrlKey, metaKey, detail };
  return Object.assign(new Event(type, { bubbles: true, cancelable: true }), told);
}

export function keepEventsInside(host: Element): void {
  const stop = (event: Event): void => {
    const path = event.composedPath();
    if (!path.includes(host)) return;
    event.stopImmediatePropagation();
    if (!UNUSED.includes(event.type) && !path[0]?.dispatchEvent(copyOf(event))) event.preventDefault();
  };
  for (const type of `${UNUSED} click keydown`.split(" ")) addEventListener(type, stop, true);
  // In a page's dialog, the assistant may be inside a form.
  for (const type of ["beforeinput", "input", "paste"])
    host.addEventListener(type, (event) => event.stopPropagation());
}
