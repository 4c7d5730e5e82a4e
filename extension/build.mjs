// Builds dist/extension. Run it from the repository's root.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = "dist/extension";
rmSync(outdir, { recursive: true, force: true });

await build({
  entryPoints: ["extension/content/main.ts", "extension/background/main.ts", "extension/sidepanel/main.tsx"],
  outdir,
  outbase: "extension",
  bundle: true,
  minify: true,
  target: "chrome126",
  logLevel: "warning",
});

for (const path of ["manifest.json", "_locales", "icons", "sidepanel/index.html", "background/wake.html"]) {
  cpSync(`extension/${path}`, `${outdir}/${path}`, { recursive: true });
}
