// Builds dist/extension. Run it from the repository's root.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import * as esbuild from "esbuild";
import { bundledLicenses, FILE_NAME } from "../scripts/licenses.mjs";

const outdir = "dist/extension";
rmSync(outdir, { recursive: true, force: true });

const common = { bundle: true, minify: true, target: "chrome126", logLevel: "warning" };
const builds = [];
const build = async (options) => builds.push(await esbuild.build({ ...options, metafile: true }));

await build({
  ...common,
  entryPoints: [
    "extension/content/main.ts",
    "extension/background/main.ts",
    "extension/sidepanel/main.tsx",
    "extension/inspector/main.tsx",
    "extension/inspector/devtools.ts",
    "extension/content/probe/main.ts",
    "extension/content/packs/early.ts",
    "extension/content/packs/ask.ts",
    "extension/content/packs/main.ts",
    "extension/content/teach/main.ts",
  ],
  outdir,
  outbase: "extension",
});

// The scripts that the worker loads only into the pages that need one.
const onDemand = { ...common, outdir: `${outdir}/content` };
await build({ ...onDemand, entryPoints: { webmcp: "extension/content/webmcp/main.ts" } });
await build({
  ...onDemand,
  entryPoints: { witness: "extension/content/witness/main.ts" },
  // It is loaded while the model thinks, which is a better time to compile it than the first action.
  banner: { js: "//# allFunctionsCalledOnLoad" },
});
await build({
  ...onDemand,
  entryPoints: {
    upstream: "extension/content/upstream/main.ts",
    arrival: "extension/content/witness/arrival.ts",
  },
  // These give the worker a value, and must leave no global.
  globalName: "script",
  banner: { js: '(() => { "use strict";' },
  footer: { js: "return script.outcome; })();" },
});

for (const path of [
  "manifest.json",
  "_locales",
  "icons",
  "sidepanel/index.html",
  "inspector/index.html",
  "inspector/devtools.html",
  "background/wake.html",
]) {
  cpSync(`extension/${path}`, `${outdir}/${path}`, {
    recursive: true,
    filter: (file) => !file.endsWith(".mjs"),
  });
}
cpSync("host/internal/settings/policy/schema.json", `${outdir}/managed-schema.json`);
writeFileSync(`${outdir}/${FILE_NAME}`, bundledLicenses(builds));
