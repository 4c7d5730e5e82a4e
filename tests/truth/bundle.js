import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { bundling } from "../../examples/bundling.mjs";
import { bundleOnce } from "../support/bundles";

const FOLDER = resolve("tests/truth/apps");

/** Builds the apps for production, and gives each file by its address. */
export async function bundleApps(apps) {
  const outputFiles = await bundleOnce({
    ...bundling,
    entryPoints: apps.flatMap(({ name, entry }) => (entry ? `${FOLDER}/${name}/${entry}` : [])),
    // Element Plus has components that use it.
    define: { ...bundling.define, __VUE_OPTIONS_API__: "true" },
    outbase: FOLDER,
    outdir: FOLDER,
    minify: true,
    logLevel: "error",
  });
  const files = outputFiles.map(({ path, text }) => [`/assets/${relative(FOLDER, path)}`, text]);
  return new Map([...files, ["/pling.js", readFileSync("dist/pling.js")]]);
}
