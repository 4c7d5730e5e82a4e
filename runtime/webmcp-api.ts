// WebMCP as Chromium 156 has it, behind a flag.

export interface ToolFields {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean; untrustedContentHint?: boolean };
}

export interface RegisteredTool extends ToolFields {
  /** A document is also shown the tools of its same-origin frames and parents. */
  window?: Window;
}

export interface NewTool extends ToolFields {
  execute(input: Record<string, unknown>, options?: { signal?: AbortSignal }): Promise<unknown>;
}

export interface ModelContext extends EventTarget {
  getTools(): Promise<RegisteredTool[]>;
  /** Gives the result as text, or null if a form went to another document. */
  executeTool(tool: RegisteredTool, input: object, options: { signal: AbortSignal }): Promise<string | null>;
  /** The tool stays until the signal aborts. */
  registerTool(tool: NewTool, options: { signal: AbortSignal }): Promise<void>;
}

export const modelContext = (): ModelContext | undefined =>
  (document as { modelContext?: ModelContext }).modelContext;

/** Starts the name of every tool that our runtime publishes, by which a client of the binding knows it. */
export const PUBLISHED = "pling_";
