// Builds dist/pling.js, the script that a page loads.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["runtime/script.ts"],
  outfile: "dist/pling.js",
  bundle: true,
  minify: true,
  target: "es2022",
});
