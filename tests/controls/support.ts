import { resolve } from "node:path";
import { build } from "esbuild";

/** Bundles a gallery, and gives the pages that serve it at `/NAME`. */
export async function galleryPages(file: string) {
  const [name] = file.split(".");
  const { outputFiles } = await build({
    entryPoints: [`tests/controls/galleries/${file}`],
    nodePaths: [resolve("tests/truth/node_modules")],
    bundle: true,
    write: false,
    outdir: "unused",
    jsx: "automatic",
    logLevel: "error",
    define: {
      "process.env.NODE_ENV": '"production"',
      __VUE_OPTIONS_API__: "true",
      __VUE_PROD_DEVTOOLS__: "false",
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
    },
  });
  const [script, style] = outputFiles;
  return {
    [`/${name}.js`]: (_, response) => response.setHeader("content-type", "text/javascript").end(script.text),
    [`/${name}`]: `<style>${style?.text ?? ""}</style><div id="app"></div><script type="module" src="/${name}.js"></script>`,
  };
}
