import { fileInputOf } from "../dom/controls.ts";
import type { ToolOptions } from "../types.ts";
import { type Action, toolOf } from "./model.ts";
import { targetOf } from "./target.ts";

/**
 * The step that the person has to do: a declared one, or choosing a file, which no script can.
 * `onChosen` is called as the page is told of the file.
 */
export function handoffOf(action: Action, onChosen?: () => void): ToolOptions["handoff"] {
  const { handoff, run, steps } = toolOf(action);
  const target = !handoff && !run && !steps && targetOf(action);
  const input = target && fileInputOf(target);
  if (!input) return handoff;
  let isChosen = false;
  const notice = (event: Event) => {
    const { files } = (event as DragEvent).dataTransfer ?? input;
    if (!files?.length) return;
    isChosen = true;
    onChosen?.();
  };
  // Before the page's own listeners, which often empty the input or replace it.
  const first = { capture: true, once: true };
  if (onChosen) {
    input.addEventListener("change", notice, first);
    target.addEventListener("drop", notice, first);
  }
  return { reason: "Only you can choose a file.", expect: { check: () => isChosen } };
}
