export { createPling } from "./pling.ts";
export { type Sensitive, type SensitiveMode, sensitive } from "./registry/sensitive.ts";
export type * from "./types.ts";
