import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

/** Where `make bench` installs the peers and the tokenizer, which are no part of the project. */
export const TOOLS = resolve(".tools/bench/node_modules");

/** A text's o200k tokens. */
export const tokens = createRequire(TOOLS)("gpt-tokenizer/encoding/o200k_base").encode;

export const tokensOf = ({ tools, messages }) => tokens(JSON.stringify({ tools, messages }));

/** Stands for a model's first reply on every side, so that no step is timed while the page is still loading. */
export const think = () => setTimeout(500);

/** The median of some samples, after one more that warms up. */
export async function median(runs, sample) {
  const samples = [];
  for (let run = 0; run <= runs; run++) samples.push(await sample());
  return samples.slice(1).sort((a, b) => a - b)[runs >> 1];
}

export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return [performance.now() - started, result];
}
