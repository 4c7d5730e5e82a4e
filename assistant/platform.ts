import type { ReadonlySignal } from "@preact/signals";
import type { Ready } from "../protocol";
import type { LanguageChoice } from "./ui/language";

/** The browser's tabs, as the person sees them. */
export interface TabStrip {
  active?: number;
  /** What the active tab shows, once it has loaded. */
  address?: string;
  /** Each open tab's position in its window, counted from 1. */
  places: Map<number, { position: number; isInOtherWindow: boolean }>;
}

/** The rows that the person took out of a bulk preview, by the question's conversation and seq. */
export type Unticked = Record<string, string[]>;

/** What the assistant shows again after it was closed. */
export interface Remembered {
  conversation?: string;
  addedTabs?: number[];
  draft?: string;
  unticked?: Unticked;
  /** A task was running in another conversation. */
  hasOtherTasks?: boolean;
}

/** The page that an assistant is part of. Its site is allowed, and its visitor has no settings. */
export interface Embedding {
  origin: string;
  /** It is known once the gateway has answered. */
  gateway: ReadonlySignal<Ready | undefined>;
  /** Whether the assistant floats over the page, and so can be closed. */
  isFloating: ReadonlySignal<boolean>;
  close(): void;
  /** An assistant that appears with its page leaves the focus where it is. */
  mayTakeFocus(): boolean;
}

/** All that the assistant needs of the place where it is shown. A shell leaves out what it does not have. */
export interface Platform {
  /** The address of an image. */
  logo?: string;
  embedding?: Embedding;
  release: string;
  /** Tells of the tabs now and at every change, until the result is called. */
  followTabs(onChange: (tabs: TabStrip) => void): () => void;
  showTab(tab: number): Promise<void>;
  openPage(url: string): void;
  recall(): Promise<Remembered>;
  remember(now: Remembered): void;
  chooseLanguage(choice: LanguageChoice): void;
  /** Has a tab looked at afresh, for a runtime that started late. */
  lookAgain?(tab: number): void;
  /** Whether an MCP client waits for the person, and so a host is running anyway. */
  hasWaitingClient?(): Promise<boolean>;
  openInspector?(tab: number | undefined): void;
  shortcut?: { read(): Promise<string | undefined>; change(): void };
}
