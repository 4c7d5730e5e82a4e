import { expect, test } from "vitest";
import { serve } from "../support/site";
import { call, forThisTest, press, sendAndAllow, sidePanel } from "../support/world";
import { button, expectAccessible, reads } from "./support";

const KEY = "sk-test-0123456789";

test("first run: choose a provider, pick a model, test it, save it and use it", async () => {
  const { panel, model } = await sidePanel(undefined, { model: false });
  const down = await serve(() => {});
  await down.close();
  await press(panel, "Set up a model");
  await panel.getByLabel("Provider", { exact: true }).selectOption("gateway");

  await panel.getByLabel("Address").fill(`${down.url}/v1`);
  await panel.getByRole("textbox", { name: "Model" }).fill("typed");
  await press(panel, "Test connection");
  await reads(panel.getByRole("alert"), new URL(down.url).host);
  await expectAccessible(panel);

  await panel.getByLabel("Address").fill(model.url);
  await panel.getByLabel("API key").fill(KEY);
  await panel.keyboard.press("Tab");
  await panel.getByRole("combobox", { name: "Model" }).selectOption("scripted");
  model.will("I call no tools.", call("set_lamp", { on: true }));
  await press(panel, "Test connection");
  await panel.getByText("did not call the test’s tool").waitFor();
  await press(panel, "Test connection");
  await panel.getByText("It works.").waitFor();
  await expectAccessible(panel);
  await press(panel, "Save");

  model.will(call("toggle", { record: "t1" }), "Done.");
  expect(await (await sendAndAllow(panel, "Mark the milk as done"))()).toBe("done");

  await press(panel, "Settings");
  await button(panel, "Model scripted").click();
  await panel.getByText("The key is in a file that only you can read.").waitFor();
  expect(await panel.getByLabel("API key").inputValue()).toBe("");
  const kept = await panel.evaluate(async () => {
    const areas = await Promise.all(["local", "session", "sync"].map((area) => chrome.storage[area].get()));
    return JSON.stringify([areas, localStorage, sessionStorage, document.body.outerHTML]);
  });
  expect(kept).not.toContain(KEY);
});

test("one step fetches a local model, with a progress bar that can be cancelled", async () => {
  const pulls = [];
  const ollama = forThisTest(
    await serve((request, response) => {
      if (request.url === "/api/show") return response.writeHead(404).end("{}");
      if (request.url !== "/api/pull") return response.end('{"version":"0","status":"success","done":true}');
      pulls.push(response);
      return response.write('{"status":"pulling","digest":"a","total":1000000000,"completed":400000000}\n');
    }),
  );
  const { panel } = await sidePanel(undefined, { model: false, env: { OLLAMA_HOST: ollama.url } });
  const start = panel
    .locator(".card", { hasText: "Runs with Ollama" })
    .getByRole("button", { name: "Download and start" });
  await press(panel, "Set up a model");
  await start.click();
  await panel.getByText("400MB of 1GB").waitFor();
  expect(await panel.getByRole("progressbar").evaluate((bar) => bar.position)).toBe(0.4);
  await expectAccessible(panel);

  await press(panel, "Cancel");
  await expect.poll(() => pulls[0].destroyed).toBe(true);
  await start.click();
  await expect.poll(() => pulls.length).toBe(2);
  expect(await panel.getByRole("alert").count()).toBe(0);
  pulls[1].end('{"status":"success"}\n');

  await button(panel, "See this page’s suggestions").waitFor();
  await press(panel, "Settings");
  await reads(button(panel, "Model"), "granite");
});
