// Animations leave the DOM as it is, and a Content Security Policy has no say in them.
const ring = (colour: string) => ({ outline: `2px solid ${colour}`, outlineOffset: "-2px" });
export const HIGHLIGHT = "pling";
const ON = ring("#6d5ef5");

/** Briefly shows the person which element is being acted on. */
export const flash = (element: Element): Animation =>
  element.animate([ON, ON, ring("transparent")], { duration: 900, id: HIGHLIGHT });

/** Points out an element until the animation is cancelled. */
export const pointOut = (element: Element): Animation =>
  element.animate([ON, ON], { duration: 1, fill: "forwards" });
