// Builds the examples into examples/built/, which the Go package embeds. Run runtime/build.mjs first.
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundledLicenses, FILE_NAME } from "../scripts/licenses.mjs";
import { bundling } from "./bundling.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const built = join(here, "built");
const copy = (from, to = from) => cpSync(join(here, from), join(built, to), { recursive: true });

for (const name of readdirSync(built))
  if (name !== ".gitkeep") rmSync(join(built, name), { recursive: true });
copy("../dist/pling.js", "pling.js");
for (const path of [
  "index.html",
  "common",
  "todo",
  "todo-vue/index.html",
  "orders/index.html",
  "booking/booking.css",
])
  copy(path);
const apps = await build({
  ...bundling,
  absWorkingDir: here,
  entryPoints: ["todo-vue/main.js", "orders/main.jsx"],
  outdir: built,
  minify: true,
  metafile: true,
});
writeFileSync(join(built, FILE_NAME), bundledLicenses([apps], here));
