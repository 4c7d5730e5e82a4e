import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AssistantContext, useAssistant } from "./context";
import { ConversationScreen } from "./conversation/screen";
import { HistoryScreen } from "./history/screen";
import { ClientWaiting } from "./sharing/waiting";
import type { AssistantState } from "./state";
import type { Screen } from "./state/screens";
import { onEscape } from "./ui/keys";
import { language } from "./ui/language";

/** Gives the screens that a shell has beside the conversation and its history. */
export type OtherScreens = (screen: Screen) => JSX.Element | undefined;

function CurrentScreen({ others }: { others: OtherScreens }): JSX.Element {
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
      {screen.name === "history" ? <HistoryScreen /> : (others(screen) ?? <ConversationScreen />)}
    </div>
  );
}

/** Starts a state, and shows it once it has something true to show. */
export function Screens({ state, others }: { state: AssistantState; others: OtherScreens }): JSX.Element {
  const [started, setStarted] = useState<AssistantState>();
  useEffect(() => {
    void state.start().then(() => setStarted(state));
    return () => state.stop();
  }, [state]);
  return (
    <AssistantContext.Provider value={state}>
      {started === state && <CurrentScreen others={others} />}
    </AssistantContext.Provider>
  );
}
