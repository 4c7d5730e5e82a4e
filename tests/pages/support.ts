import { build } from "esbuild";
import { bundling } from "../../examples/bundling.mjs";

export const WEBMCP = { args: ["--enable-features=WebMCP"] };

/** A handler that serves a module with all that it imports. */
export async function script(path: string) {
  const { outputFiles } = await build({ ...bundling, entryPoints: [path], write: false });
  return (_request, response) =>
    response.setHeader("content-type", "text/javascript").end(outputFiles[0].text);
}

/** The page of an app that is served at /app.js. Its policy forbids inline and evaluated script, as real sites' do. */
export const appPage = (head = "") => `<title>Tasks</title>${head}
  <meta http-equiv="content-security-policy" content="script-src 'self'">
  <style>ul{height:290px;overflow:auto} li{height:50px}</style><div id="app"></div><script type="module" src="/app.js"></script>`;

export const connectSwitch = (panel) => panel.getByRole("checkbox", { name: "Connect to this site" });

/** Waits until the panel has a page to use. */
export const ready = (panel) => panel.getByRole("heading", { name: "What should this page do?" }).waitFor();

/** The names of the tools in the model's latest request. */
export const offered = (model) => model.requests.at(-1).tools.map((tool) => tool.function.name);
