// An action moves the focus into the page, as a press would. The visitor has not gone there, so their next key
// must not: an Enter would press the control again.
import type { AssistantState } from "../assistant/state";
import type { Frame } from "./frame";

/** Gives the function to call before each action. */
export function lendFocus(frame: Frame, state: AssistantState, signal: AbortSignal): () => void {
  let isLent = false;
  /** The step asks the visitor to work in the page. */
  let isHandedOver = false;
  const reclaim = (): void => {
    if (isLent && !frame.hasFocus && !frame.panel.hidden) state.focus.focusComposer();
    isLent = false;
  };
  const keep = (): void => {
    isLent = false;
  };
  addEventListener("keydown", ({ isTrusted }) => isTrusted && reclaim(), { capture: true, signal });
  addEventListener("pointerdown", ({ isTrusted }) => isTrusted && keep(), { capture: true, signal });
  // It is not taken back between steps, which would close a menu that the next one needs.
  state.keep(
    state.host.on("conversation/entry", ({ entry }) => {
      if (entry.step) isHandedOver = ["handoff", "confirming"].includes(entry.step.status);
      if (entry.kind !== "summary") return;
      frame.place();
      reclaim();
    }),
  );
  return () => {
    isLent = !isHandedOver && (isLent || frame.hasFocus);
  };
}
