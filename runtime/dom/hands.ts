import type { ControlReading } from "../../protocol/index.ts";

/** What a gesture that takes several turns needs of the executor. */
export interface Hands {
  /** Waits until the page has answered and rendered the events so far. What follows is the action's own again. */
  pause(): Promise<void>;
  /** The action's target as it is now: a render may have replaced it, or given it to another row. */
  find(): Element | undefined;
  /** Whether an input holds a sensitive value, which a field could give back in another format. */
  holdsSecret(input: object): boolean;
  /** Gives the function that says, after typing, whether a next action needs the focus to stay in the field. */
  watchFocus(): () => boolean;
}

/** Reads the control that a gesture set, once the page has settled. Nothing means that it cannot tell. */
export type ReadBack = () => ControlReading | undefined;

/** A gesture's own part of that, given the control and the target as they are by then. */
export type Check = (control: Element, target: Element) => Omit<ControlReading, "inForm"> | undefined;
