// Builds dist/in-page, which the gateway serves. Run it from the repository's root, after runtime/build.mjs.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as esbuild from "esbuild";
import { minify } from "terser";
import { bundledLicenses, FILE_NAME } from "../scripts/licenses.mjs";

const outdir = "dist/in-page";
rmSync(outdir, { recursive: true, force: true });

const common = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome126", "firefox128", "safari18"],
  logLevel: "warning",
};

/** A style sheet becomes a text, since a strict CSP allows a constructed sheet and no inline one. */
const sheetsAsText = {
  name: "sheets-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await esbuild.build({ ...common, entryPoints: [path], write: false });
      let contents = outputFiles[0].text;
      // The screens are measured by their panel and their own text size, and not by the page's window and root.
      if (path.endsWith("shell.css")) {
        contents = contents
          .replace(/(\d)dvh/g, "$1cqh")
          .replace(/([\d.]+)rem/g, "calc($1*var(--plingside-text-size,16px))");
      }
      return { contents, loader: "text" };
    });
  },
};

const built = await esbuild.build({
  ...common,
  entryPoints: ["in-page/assistant.ts"],
  outdir,
  format: "esm",
  splitting: true,
  chunkNames: "assistant/[name]-[hash]",
  inject: ["in-page/timers.ts"],
  plugins: [sheetsAsText],
  metafile: true,
});
for (const path of Object.keys(built.metafile.outputs))
  writeFileSync(
    path,
    (await minify(readFileSync(path, "utf8"), { module: true, compress: { passes: 3 } })).code,
  );
cpSync("dist/pling.js", `${outdir}/pling.js`);
writeFileSync(`${outdir}/${FILE_NAME}`, bundledLicenses([built]));
