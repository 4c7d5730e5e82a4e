import { readFileSync } from "node:fs";

/** The first code block in a language on the page about deploying the gateway. */
export const deploymentExample = (language) =>
  readFileSync("docs/gateway-deployment.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
