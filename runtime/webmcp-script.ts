// The entry of pling-webmcp.js: publishes the runtime that pling.js started.
import type { Pling } from "./types.ts";
import { publishToWebMCP } from "./webmcp.ts";

if (!Object.hasOwn(window, "pling")) throw new Error("Load pling.js before pling-webmcp.js.");
publishToWebMCP(Reflect.get(window, "pling") as Pling);
