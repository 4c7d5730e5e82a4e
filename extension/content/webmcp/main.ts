// Loaded into the extension's world of a document once that has WebMCP tools.
import { Vault } from "../../../runtime/registry/sensitive";
import { modelContext } from "../../../runtime/webmcp-api";
import { WEBMCP_INSTANCE } from "../../common/ports";
import { Adapter } from "../adapter";
import { execute } from "./execute";
import { describe, ownTools } from "./tools";

// An app that changes its route has no tools for a moment, and a task must not lose the page then.
const EMPTY_MS = 1000;

const adapter = new Adapter(WEBMCP_INSTANCE, { describe, invoke: execute, vault: new Vault() });
let withdrawal: number | undefined;

async function follow(): Promise<void> {
  const tools = await ownTools();
  clearTimeout(withdrawal);
  if (tools.length > 0) adapter.announce();
  else withdrawal = setTimeout(() => adapter.withdraw(), EMPTY_MS);
  adapter.changed();
}

const { signal } = adapter;
modelContext()?.addEventListener("toolchange", follow, { signal });
// A runtime that announces itself takes back the tools that it had published.
document.addEventListener(
  "pling:announce",
  (event) => String((event as CustomEvent).detail).includes(WEBMCP_INSTANCE) || follow(),
  { signal },
);
void follow();
