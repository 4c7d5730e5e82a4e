import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AssistantContext, useAssistant } from "./context";
import { ConversationScreen } from "./conversation/screen";
import { HistoryScreen } from "./history/screen";
import { ClientWaiting } from "./sharing/waiting";
import { ShellContext, type ShellParts, useShellParts } from "./shell";
import type { AssistantState } from "./state";
import { onEscape } from "./ui/keys";
import { language } from "./ui/language";

function CurrentScreen(): JSX.Element {
  const parts = useShellParts();
  const { goBack, currentScreen } = useAssistant().screens;
  const { root } = useAssistant().focus;
  useEffect(() => {
    const backOnEscape = onEscape(() => {
      // In a field, Escape clears a search or closes a list, and leaving would lose what was typed.
      if (!root.current?.querySelector(".input:focus")) goBack();
    }) as EventListener;
    // The focus leaves the assistant's own element when the button that had it goes.
    const tree = root.current?.getRootNode();
    tree?.addEventListener("keydown", backOnEscape);
    return () => tree?.removeEventListener("keydown", backOnEscape);
  }, [root, goBack]);
  const screen = currentScreen();
  return (
    <div class="assistant" lang={language.value} ref={root}>
      <ClientWaiting />
      {screen.name === "history" ? <HistoryScreen /> : (parts.screen(screen) ?? <ConversationScreen />)}
    </div>
  );
}

/** Starts a state, and shows it once it has something true to show. */
export function Screens({ state, parts }: { state: AssistantState; parts: ShellParts }): JSX.Element {
  const [started, setStarted] = useState<AssistantState>();
  useEffect(() => {
    void state.start().then(() => setStarted(state));
    return () => state.stop();
  }, [state]);
  return (
    <AssistantContext.Provider value={state}>
      <ShellContext.Provider value={parts}>{started === state && <CurrentScreen />}</ShellContext.Provider>
    </AssistantContext.Provider>
  );
}
