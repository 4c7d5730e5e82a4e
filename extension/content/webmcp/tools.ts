// A document's WebMCP tools as capabilities.
import type { Capability, Snapshot } from "../../../protocol";
import { modelContext, PUBLISHED, type RegisteredTool } from "../../../runtime/webmcp-api";
import { world } from "../world";
import { readSchema } from "./encoding";

/** A frame's tools are its own page's, and a runtime that speaks the binding has listed its own already. */
export async function ownTools(): Promise<RegisteredTool[]> {
  const tools = (await modelContext()?.getTools()) ?? [];
  const isListed = ({ name }: RegisteredTool) =>
    name.startsWith(PUBLISHED) && world.plingsideHasOwnSurface?.();
  return tools.filter((tool) => (tool.window ?? window) === window && !isListed(tool));
}

/** The browser only fills in such a form, and answers once the person has submitted it. */
const needsSubmitting = (name: string): boolean =>
  document.querySelector(`form[toolname="${CSS.escape(name)}"]:not([toolautosubmit])`) !== null;

function riskOf({ annotations }: RegisteredTool): Pick<Capability, "effect" | "approval"> {
  if (annotations?.consequentialHint) return { effect: "destructive", approval: "always" };
  return annotations?.readOnlyHint ? { effect: "read" } : { effect: "write", approval: "ask" };
}

export function capabilityOf(tool: RegisteredTool): Capability {
  return {
    id: tool.name,
    label: tool.title || undefined,
    description: tool.description,
    inputSchema: readSchema(tool.inputSchema),
    ...riskOf(tool),
    handoff: needsSubmitting(tool.name) ? { reason: "Check the filled-in form, and submit it." } : undefined,
  };
}

export async function describe(): Promise<Snapshot> {
  return {
    capabilities: (await ownTools()).map(capabilityOf),
    context: {
      page: { path: location.pathname, title: document.title.slice(0, 120) },
      regions: [],
      records: [],
      recordIds: [],
      recordIdsTotal: 0,
      recordsTotal: 0,
      state: {},
      feedback: [],
      feedbackTotal: 0,
      unavailable: [],
      unavailableTotal: 0,
    },
  };
}
