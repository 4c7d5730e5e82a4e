// The parser is a fifth of what a visitor would wait for on opening, so it can be fetched while the model thinks.
import { signal } from "@preact/signals";
import type { Marked } from "marked";

export const parser = signal<typeof Marked | undefined>(undefined);
let loading: Promise<unknown> | undefined;

export function loadParser(): void {
  loading ??= import("marked").then(({ Marked }) => (parser.value = Marked), reportError);
}
