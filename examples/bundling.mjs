import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { compileScript, parse } from "vue/compiler-sfc";

const source = (path) => fileURLToPath(new URL(`../runtime/${path}`, import.meta.url));

const vueComponents = {
  name: "vue",
  setup(build) {
    build.onLoad({ filter: /\.vue$/ }, async ({ path }) => {
      const { descriptor } = parse(await readFile(path, "utf8"));
      return { contents: compileScript(descriptor, { id: path, inlineTemplate: true }).content };
    });
  },
};

/** The esbuild options for an app that imports the package by name, and gets this checkout's source. */
export const bundling = {
  bundle: true,
  format: "esm",
  jsx: "automatic",
  plugins: [vueComponents],
  alias: {
    plingside: source("index.ts"),
    "plingside/vue": source("adapters/vue.ts"),
    "plingside/react": source("adapters/react.ts"),
  },
  define: {
    __VUE_OPTIONS_API__: "false",
    __VUE_PROD_DEVTOOLS__: "false",
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
  },
};
