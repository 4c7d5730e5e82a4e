// The parser is a fifth of what a visitor would wait for on opening, so it can be fetched while the model thinks.
import { signal } from "@preact/signals";
import type { Marked } from "marked";

const parser = signal<typeof Marked | undefined>(undefined);

export function loadParser(): void {
  if (!parser.peek()) import("marked").then(({ Marked }) => (parser.value = Marked), reportError);
}

/** Gives nothing until the parser has arrived, and then renders its caller again. */
export function useParser(): typeof Marked | undefined {
  loadParser();
  return parser.value;
}
