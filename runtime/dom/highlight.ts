// Animations leave the DOM as it is, and a Content Security Policy has no say in them.
const ring = (colour: string) => ({ outline: `2px solid ${colour}`, outlineOffset: "-2px" });
export const HIGHLIGHT = "pling";
const ON = ring("#6d5ef5");

/** Briefly shows the person which element is being acted on. During the delay the ring stands, and no frame is drawn. */
export const flash = (element: Element): Animation =>
  element.animate([ON, ring("transparent")], {
    id: HIGHLIGHT,
    delay: 750,
    fill: "backwards",
    duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 150,
  });

/** Points out an element until the animation is cancelled. */
export const pointOut = (element: Element): Animation =>
  element.animate([ON, ON], { duration: 1, fill: "forwards" });
