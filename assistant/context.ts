import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AssistantState } from "./state";

export const AssistantContext = createContext<AssistantState | undefined>(undefined);

export function useAssistant(): AssistantState {
  const state = useContext(AssistantContext);
  if (!state) throw new Error("This screen must be inside an AssistantContext.");
  return state;
}
