/** Every bound of the runtime. docs/runtime-reference.md states them for site developers. */
export const LIMITS = {
  id: 200,
  description: 300,
  label: 120,
  capabilities: 500,
  regions: 100,
  records: 30,
  recordIds: 200,
  stateKeys: 50,
  feedback: 12,
  unavailable: 20,
  faults: 20,
  changes: 50,
  options: 200,
  steps: 25,
  schemaBytes: 65_536,
  schemaDepth: 16,
  /** Below the binding's 1 MiB, with room for the envelope. */
  responseBytes: 1_000_000,
  /** Past this many rows, those far out of view are measured and judged in less detail. */
  exactRows: 300,
  /** Only timers shorter than this are followed: longer ones are clocks and toasts. */
  timerMs: 1000,
  settleMs: 3000,
  runMs: 10_000,
  revealMs: 1500,
  expectMs: 2000,
  handoffMs: 120_000,
} as const;

/** How much of a value is copied: characters a text, entries a level, levels, and values in all. */
export interface Bounds {
  text: number;
  keys: number;
  depth: number;
  values: number;
}

export const FIELDS: Bounds = { text: 120, keys: 12, depth: 2, values: 60 };
export const STATE: Bounds = { text: 200, keys: 20, depth: 3, values: 100 };
export const DATA: Bounds = { text: 2000, keys: 50, depth: 5, values: 500 };
