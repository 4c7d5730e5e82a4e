import { type Capability, isObject } from "../../../protocol";
import { aborted, frame } from "../../../runtime/dom/time";
import { type Invocation, type Outcome, refuseIfWithdrawn } from "../../../runtime/executor/call";
import { BadRequest, causeOf, NEEDS_APPROVAL, Refusal } from "../../../runtime/failure";
import { watchDeparture } from "../../../runtime/watch/departure";
import { modelContext } from "../../../runtime/webmcp-api";
import { portableInput } from "./encoding";
import { capabilityOf, ownTools } from "./tools";

/** Many tools answer as an MCP server would, with their words in `content` and a failure as `isError`. */
function readResult(text: string | null | undefined): unknown {
  if (!text || text === "undefined") return undefined;
  let result: unknown;
  try {
    result = JSON.parse(text);
  } catch {
    return text;
  }
  // Only an object or a list was surely JSON: the text "1e3" or a long order number must stay as it is.
  if (typeof result !== "object") return text;
  if (!isObject(result) || !Array.isArray(result.content)) return result;
  const isText = result.content.every((part) => part?.type === "text");
  const words = isText ? result.content.map((part) => part.text).join("\n") : undefined;
  if (result.isError === true) throw new Refusal("EXECUTION_FAILED", words || "The tool reported an error.");
  return result.structuredContent ?? words ?? result;
}

function failureOf(thrown: unknown, { handoff }: Capability, { signal }: Invocation): Error {
  if (!signal.aborted) return new Refusal("EXECUTION_FAILED", causeOf(thrown));
  if (handoff) return new Refusal("HANDOFF_CANCELLED", "The form was filled in, and not submitted.");
  return new Error("The tool was stopped as it ran, so it may or may not have taken effect.");
}

export async function execute(call: Invocation): Promise<Outcome> {
  const before = await ownTools();
  const tool = before.find(({ name }) => name === call.capability);
  if (!tool) throw new BadRequest("CAPABILITY_NOT_EXPOSED", `The page has no tool "${call.capability}".`);
  const capability = capabilityOf(tool);
  if (capability.approval && !call.approved) throw new Refusal("PERMISSION_DENIED", NEEDS_APPROVAL);
  refuseIfWithdrawn(call);

  const action = { id: tool.name, description: tool.description };
  const done = new AbortController();
  const { leaving } = watchDeparture(done.signal);
  let text: string | null | undefined;
  try {
    const running = modelContext()?.executeTool(tool, portableInput(call.input), { signal: call.signal });
    text = await Promise.race([running, aborted(leaving).then(() => null)]);
    await Promise.race([frame(), aborted(leaving)]);
  } catch (thrown) {
    throw failureOf(thrown, capability, call);
  } finally {
    done.abort();
  }
  const data = readResult(text);
  if (leaving.aborted) return { result: { ok: true, action, data, navigating: true } };

  // A page declares nothing but its tools, so they are all that can be seen to change.
  const [old, now] = [before, await ownTools()].map((tools) => tools.map(({ name }) => name)) as [
    string[],
    string[],
  ];
  const actions = {
    added: now.filter((name) => !old.includes(name)),
    removed: old.filter((name) => !now.includes(name)),
  };
  const changed = actions.added.length + actions.removed.length > 0 ? { observed: true, actions } : undefined;
  return { result: { ok: true, action, data, changed, returned: true } };
}
