// Every bound of the runtime. docs/runtime-reference.md states them for site developers.

export const ID = 200;
export const DESCRIPTION = 300;
export const LABEL = 120;
export const CAPABILITIES = 500;
export const REGIONS = 100;
export const RECORDS = 30;
export const RECORD_IDS = 200;
export const STATE_KEYS = 50;
export const FEEDBACK = 12;
export const UNAVAILABLE = 20;
export const FAULTS = 20;
export const CHANGES = 50;
export const OPTIONS = 200;
/** The longest text that is typed key by key, and the most keys that step a slider. */
export const MASK = 40;
export const KEYS = 1000;
/** How often a hidden capability is tried under the pointer, and in how many places for one request. */
export const HOVER_TRIES = 3;
export const HOVER_PLACES = 12;
export const STEPS = 25;
export const SCHEMA_BYTES = 65_536;
export const SCHEMA_DEPTH = 16;
/** Below the binding's 1 MiB, with room for the envelope. */
export const RESPONSE_BYTES = 1_000_000;
/** Past this many rows, those far out of view are measured and judged in less detail. */
export const EXACT_ROWS = 300;
/** Timers up to this long are waited for. Longer ones are mostly clocks and toasts. */
export const TIMER_MS = 999;
/** A write that has sent nothing also waits for timers up to this long, which may hold back a save. */
export const SLOW_TIMER_MS = 2000;
export const SETTLE_MS = 3000;
export const RUN_MS = 10_000;
export const REVEAL_MS = 1500;
/** A longer animation is not that of a dialog which opens or shuts. */
export const MOTION_MS = 1500;
export const OPTIONS_MS = 6000;
export const EXPECT_MS = 2000;
export const HANDOFF_MS = 120_000;
/** How many rows are read from a server for one answer, how many it is asked for at once, and for how long. */
export const SERVER_ROWS = 10_000;
export const SERVER_PAGE = 500;
export const SERVER_MS = 7000;
/** A slow server must not hold up a look at the page, which can do without its rows. */
export const GLANCE_MS = 2000;
/** How long a row is given to be fetched, or to be rendered once it was asked for. */
export const ROW_MS = 4000;
export const COLLECTIONS = 20;
export const GROUPS = 1000;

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
