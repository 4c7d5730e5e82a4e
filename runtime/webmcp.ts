// Publishes a runtime to WebMCP. It uses only the runtime's `handle`, so it adds nothing to pling.js.
import {
  type Capability,
  type InvokeResult,
  type Snapshot,
  SURFACE,
  type SurfaceResponse,
} from "../protocol/index.ts";
import { NEEDS_APPROVAL } from "./failure.ts";
import type { Input, Pling } from "./types.ts";
import { modelContext, type ToolFields } from "./webmcp-api.ts";
import { DESCRIBE, nameFor, toolOf } from "./webmcp-tools.ts";

/** However often the page changes, it is described at most this often. */
const FOLLOW_MS = 250;

/** The names of all runtimes' tools in this document. */
const taken = new Set<string>();

type Run = (input: Input, signal?: AbortSignal) => Promise<unknown>;

/** A failure is returned and not thrown, because the browser drops an exception's message. */
function failure({ error, result }: SurfaceResponse): object | undefined {
  const { code, message } = error ?? (result as InvokeResult).error ?? {};
  return code ? { isError: true, content: [{ type: "text", text: `${code}: ${message}` }] } : undefined;
}

async function ask(
  pling: Pling,
  request: object,
  approved = false,
  signal?: AbortSignal,
): Promise<SurfaceResponse> {
  signal?.throwIfAborted();
  const id = `webmcp-${Math.random().toString(36).slice(2)}`;
  const cancel = () =>
    document.dispatchEvent(new CustomEvent("pling:cancel", { detail: JSON.stringify({ id }) }));
  signal?.addEventListener("abort", cancel);
  try {
    return (await pling.handle({ protocol: SURFACE, id, ...request }, { approved })) as SurfaceResponse;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

async function read(pling: Pling, input: Input): Promise<unknown> {
  const response = await ask(pling, { method: "describe", input });
  return failure(response) ?? (response.result as Snapshot).context;
}

async function personApproves(
  pling: Pling,
  { description, record: fold }: Capability,
  input: Input,
): Promise<boolean> {
  const { record, ...others } = input;
  const found = fold && (await ask(pling, { method: "describe", input: { record: String(record) } }));
  const label = (found?.result as Snapshot | undefined)?.context.records[0]?.label;
  const values = Object.entries(fold ? others : input).map(
    ([name, value]) => `${name}: ${JSON.stringify(value)}`,
  );
  const row = fold ? [label ? `${label} (${record})` : record] : [];
  return confirm([`${description.replace("{record}", "…")}?`, ...row, ...values].join("\n"));
}

/** WebMCP carries no approval. A runtime with a dialog of its own asks there, and any other in the browser's. */
async function invoke(
  pling: Pling,
  capability: Capability,
  input: Input,
  signal?: AbortSignal,
): Promise<unknown> {
  const request = { method: "invoke", capability: capability.id, input };
  let response = await ask(pling, request, false, signal);
  const { code, message } = (response.result as InvokeResult | undefined)?.error ?? {};
  if (
    code === "PERMISSION_DENIED" &&
    message === NEEDS_APPROVAL &&
    (await personApproves(pling, capability, input))
  ) {
    response = await ask(pling, request, true, signal);
  }
  return failure(response) ?? { ...(response.result as InvokeResult).result, after: response.after };
}

/** Keeps a runtime's capabilities registered as WebMCP tools, and gives the undo. Without WebMCP it does nothing. */
export function publishToWebMCP(pling: Pling): () => void {
  const context = typeof document === "undefined" ? undefined : modelContext();
  if (!context) return () => {};
  const undone = new AbortController();
  /** By each tool's fields as text, so that a tool that has not changed is left alone. */
  const published = new Map<string, AbortController>();
  let running = 0;
  let isDue = false;

  function register(fields: ToolFields, run: Run): AbortController {
    const name = nameFor(fields.name, taken);
    const withdrawn = new AbortController();
    taken.add(name);
    withdrawn.signal.addEventListener("abort", () => taken.delete(name));
    const execute = async (input: Input, { signal }: { signal?: AbortSignal } = {}) => {
      running++;
      try {
        return await run(input, signal);
      } finally {
        running--;
        followSoon();
      }
    };
    context?.registerTool({ ...fields, name, execute }, { signal: withdrawn.signal }).catch((thrown) => {
      if (!withdrawn.signal.aborted) reportError(thrown);
    });
    return withdrawn;
  }

  async function follow(): Promise<void> {
    isDue = false;
    const { result } = await ask(pling, { method: "describe", input: { limit: 1 } });
    // An action often takes its own tool away for a while, which must not cut off its answer.
    if (running > 0 || undone.signal.aborted || !result) return;
    const tools: [ToolFields, Run][] = [[DESCRIBE, (input) => read(pling, input)]];
    for (const capability of (result as Snapshot).capabilities) {
      tools.push([toolOf(capability), (input, signal) => invoke(pling, capability, input, signal)]);
    }
    const wanted = new Map(tools.map((tool) => [JSON.stringify(tool[0]), tool]));
    for (const [key, tool] of published) if (!wanted.has(key) && published.delete(key)) tool.abort();
    for (const [key, tool] of wanted) if (!published.has(key)) published.set(key, register(...tool));
  }

  function followSoon(): void {
    if (isDue || undone.signal.aborted) return;
    isDue = true;
    setTimeout(follow, FOLLOW_MS);
  }

  // What is available depends on attributes, on what was typed and on the scroll, of which the runtime tells nothing.
  const observer = new MutationObserver(followSoon);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  for (const event of ["pling:changed", "input", "scrollend"]) {
    document.addEventListener(event, followSoon, { capture: true, signal: undone.signal });
  }
  followSoon();
  return () => {
    undone.abort();
    observer.disconnect();
    for (const tool of published.values()) tool.abort();
  };
}
