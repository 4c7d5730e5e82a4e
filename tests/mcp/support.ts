// The official TypeScript client, talking to the built program.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Page } from "playwright-core";
import { environment, PROGRAM } from "../support/program";
import { forThisTest, press } from "../support/world";

export async function mcpClient(home: string, { name = "Test client", flags = [] } = {}) {
  const client = forThisTest(new Client({ name, version: "1" }));
  let notices = 0;
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void notices++);
  const args = ["mcp", ...flags];
  await client.connect(new StdioClientTransport({ command: PROGRAM, args, env: environment(home) }));
  const tools = async () => (await client.listTools()).tools;
  return {
    tools,
    names: async () => (await tools()).map((tool) => tool.name),
    notices: () => notices,
    close: () => client.close(),
    async call(name: string, input = {}, signal?: AbortSignal) {
      const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { signal });
      return { text: content[0].text, failed: Boolean(isError) };
    },
  };
}

export async function openSharing(panel: Page) {
  await press(panel, "Settings");
  await panel.getByRole("button", { name: /Other agents/ }).click();
}

export const sharingSwitch = (panel: Page) =>
  panel.getByRole("checkbox", { name: "Let other agents connect" });

/** Turns sharing on, and shares the only tab that declares actions. */
export async function shareTab(panel: Page) {
  await openSharing(panel);
  await sharingSwitch(panel).check();
  await press(panel, "Share");
  await panel.getByRole("button", { name: "Stop sharing" }).waitFor();
}

export const waitingCard = (panel: Page) => panel.locator("[data-client-waiting]");

export const badge = async (browser) =>
  (await browser.worker()).evaluate(() => chrome.action.getBadgeText({}));
