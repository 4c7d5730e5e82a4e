// Builds dist/pling.js, the script that a page loads. With --package, also the npm package's modules and types.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { shrink } from "./shrink.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const common = { bundle: true, format: "esm", target: "es2022" };

// Names that no page, client or browser API ever sees, and that may therefore be shortened.
const internal = readFileSync("runtime/internal-names.txt", "utf8").trim().split(/\s+/);

const { outputFiles } = await build({
  ...common,
  entryPoints: ["runtime/script.ts"],
  minify: true,
  mangleProps: new RegExp(`^(${internal.join("|")})$`),
  write: false,
});
const code = await shrink(outputFiles[0].text);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/pling.js", `(()=>{"use strict";${code}})();\n`);

// A script of its own, so that a page that does not publish to WebMCP pays nothing for it.
await build({
  ...common,
  entryPoints: ["runtime/webmcp-script.ts"],
  outfile: "dist/pling-webmcp.js",
  format: "iife",
  minify: true,
});

if (process.argv.includes("--package")) {
  rmSync("dist/package", { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: {
      index: "runtime/index.ts",
      vue: "runtime/adapters/vue.ts",
      react: "runtime/adapters/react.ts",
      bridge: "runtime/bridge.ts",
      webmcp: "runtime/webmcp.ts",
    },
    outdir: "dist/package",
    splitting: true,
    packages: "external",
  });
  const emit = "--noEmit false --declaration --emitDeclarationOnly --rootDir . --outDir dist/package/types";
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "runtime", ...emit.split(" ")], {
    stdio: "inherit",
  });
}
