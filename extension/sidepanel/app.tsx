import type { JSX } from "preact";
import { ConversationScreen } from "./conversation/screen";

export function App(): JSX.Element {
  return <ConversationScreen />;
}
