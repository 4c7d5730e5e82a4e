import { createContext, type FunctionComponent, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Entry, Problem } from "../protocol";
import type { Screen } from "./state/screens";

/** What one shell adds to the conversation and its history, so that no other shell carries it. */
export interface ShellParts {
  screen(screen: Screen): JSX.Element | undefined;
  /** The header's last buttons. */
  Buttons: FunctionComponent;
  /** What an empty conversation shows. */
  Welcome: FunctionComponent;
  /** The lines above the composer. */
  Notices?: FunctionComponent;
  /** The buttons beside "/", and the sheet that one of them opens. */
  ComposerTools?: FunctionComponent;
  ComposerSheet?: FunctionComponent;
  /** Asks for a site before its actions are listed. */
  SiteConsent?: FunctionComponent<{ origin: string; onDecline: () => void }>;
  /** The way to the settings, under a problem with the model. */
  ModelButton?: FunctionComponent<{ problem: Problem }>;
  /** What can be done with a task that has worked. `seq` is its summary's. */
  TaskButtons?: FunctionComponent<{ task: Entry[]; seq: number }>;
}

export const ShellContext = createContext<ShellParts | undefined>(undefined);

export function useShellParts(): ShellParts {
  const parts = useContext(ShellContext);
  if (!parts) throw new Error("This screen must be inside a ShellContext.");
  return parts;
}
