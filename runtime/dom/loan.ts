// An action only borrows the focus from a person who is in the page. Their next key goes where they left it, since a
// space would otherwise press the action's control again.
import { focused } from "./tree.ts";

/** `left` is set once the action is over, and holds where that left the focus. */
let loan: { owner?: HTMLElement; left?: [HTMLElement?] } | undefined;

let gestures = 0;

const isStillLent = (): boolean => loan !== undefined && (!loan.left || loan.left[0] === focused());

/** To be called before each move of the focus. */
export function borrowFocus(): void {
  loan = document.hasFocus() ? { owner: isStillLent() ? loan?.owner : focused() } : undefined;
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, giveBack, true);
}

/** Keeps the focus for a gesture, whose text would otherwise follow it into the person's own field. */
export async function holdingFocus<Result>(gesture: () => Result | Promise<Result>): Promise<Result> {
  gestures++;
  try {
    return await gesture();
  } finally {
    gestures--;
  }
}

/** Any later move of the focus is the person's, or the page's. */
export function leaveFocus(): void {
  if (loan) loan.left ??= [focused()];
}

/** For a step that asks the person to go on from where the focus is. */
export function endLoan(): void {
  loan = undefined;
}

function giveBack(event: Event): void {
  const { isTrusted, key } = event as KeyboardEvent;
  // Escape is for whatever the action has opened.
  if (!isTrusted || key === "Escape") return;
  if (key && loan && gestures > 0) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const [owner, taken, isLent] = [loan?.owner, focused(), isStillLent()];
  endLoan();
  if (!key || !isLent || owner === taken) return;
  owner?.focus({ preventScroll: true });
  if (key === "Tab") return;
  if (focused() === taken) taken?.blur();
  // The key's event is already on its way to the control.
  if (taken) event.stopImmediatePropagation();
}
