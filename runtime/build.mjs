// Builds dist/pling.js, the script that a page loads. With --package, also the npm package's modules and types.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { minify } from "terser";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const common = { bundle: true, format: "esm", target: "es2022" };

// WebMCP has a script of its own, so that a page that does not publish to it pays nothing for it.
await build({
  ...common,
  entryPoints: { pling: "runtime/script.ts", "pling-webmcp": "runtime/webmcp-script.ts" },
  outdir: "dist",
  format: "iife",
  minify: true,
});

// Every visitor of a site downloads this one, and a second minifier takes a twentieth off it.
const { code } = await minify(readFileSync("dist/pling.js", "utf8"), {
  ecma: 2020,
  compress: { passes: 2 },
  // A page may be served in any encoding.
  format: { ascii_only: true },
});
writeFileSync("dist/pling.js", code);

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
