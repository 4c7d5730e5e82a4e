// A visitor with a browser of their own and the real element, who gives every go-ahead but no repeat.
import { until } from "../../support/bare-browser";
import { embedAssistant } from "../../support/embed";
import { tokenFor } from "../../support/gateway";

const HANG_MS = 60_000;

/** Runs in the page. Gives the outcome on show, if there is one. */
function readPanel() {
  const root = document.querySelector("plingside-assistant").shadowRoot.firstElementChild.shadowRoot;
  if (root.querySelector("fieldset.question")) return "asking";
  if (root.querySelector("[data-entry=request]"))
    return root.querySelector("[data-outcome]")?.dataset.outcome;
  return root.querySelector("textarea#composer").value && "not started";
}

/** `onEntry` gets each entry as it reaches the browser. */
export async function openVisitor(browser, { gateway, origin, name }, onEntry) {
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  const tasksSeen = new Set();
  let question;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      for (const [task] of payload.matchAll(/task-\d+/g)) tasksSeen.add(task);
      const { params, result } = JSON.parse(payload);
      for (const entry of Array.isArray(result?.entries) ? result.entries : [params?.entry ?? {}]) {
        question = entry.question ?? question;
        onEntry(entry);
      }
    }),
  );
  await page.addInitScript(embedAssistant, { gateway, token: tokenFor(name, 7200) });
  await page.goto(origin);
  await page.getByRole("button", { name: "Assistant" }).click();

  async function send(task) {
    const frame = page.locator("plingside-assistant-frame");
    await frame.getByRole("button", { name: "New conversation" }).first().click();
    await frame.locator("[data-declares=true]").waitFor();
    await frame.locator("textarea#composer").fill(task);
    await page.keyboard.press("Enter");
  }

  async function attend() {
    const shown = await page.evaluate(readPanel);
    if (shown !== "asking") return shown;
    const button = page
      .locator("fieldset.question > .buttons .button")
      .nth(question.reasons.includes("repeat") ? 1 : 0);
    return button.evaluate((one) => one.click(), undefined, { timeout: 100 });
  }

  return {
    name,
    page,
    tasksSeen,
    /** Gives the outcome that the visitor is shown. */
    async run(task) {
      await send(task);
      return until(`the end of ${task}`, attend, HANG_MS);
    },
  };
}
