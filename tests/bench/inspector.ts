// How smooth the inspector is on 2,400 rows: the frames of a scroll through its tree, and the wait for a search.
import { rows } from "../inspector/faulty-pages";
import { EXTENSION_ID, launchBrowser } from "../support/browser";
import { scratchFolder } from "../support/program";
import { servePages } from "../support/site";

const folder = scratchFolder();
const list = `<ul data-pling-scope="jobs" style="height:360px;overflow:auto">${rows(2400)}</ul>`;
const site = await servePages({ "/": `<script src="/pling.js"></script>${list}` });
const browser = await launchBrowser(folder.path);
try {
  await browser.open(site.url);
  const [{ id }] = await (await browser.worker()).evaluate(() => chrome.tabs.query({ active: true }));
  const inspector = await browser.open(`chrome-extension://${EXTENSION_ID}/inspector/index.html?tab=${id}`);
  await inspector.getByRole("button", { name: "Allow this site" }).click();
  const search = inspector.getByRole("searchbox");
  await search.fill("Job j2400");
  await inspector.getByText("Job j2400").waitFor();
  await search.fill("");

  const { frames, searched } = await inspector.evaluate(async () => {
    const frame = () => new Promise<number>(requestAnimationFrame);
    const frames = [];
    for (let last = await frame(); frames.length < 600; ) {
      document.querySelector(".tree").scrollTop += 96;
      const now = await frame();
      frames.push(now - last);
      last = now;
    }
    const box = document.querySelector("input[type=search]") as HTMLInputElement;
    const started = performance.now();
    box.value = "j1234";
    box.dispatchEvent(new Event("input"));
    while (document.querySelectorAll(".line").length > 5) await frame();
    return { frames: frames.sort((a, b) => a - b), searched: performance.now() - started };
  });
  const at = (share: number) => frames[Math.floor(share * (frames.length - 1))].toFixed(1);
  console.log(
    `Scrolling: median frame ${at(0.5)} ms, 99th percentile ${at(0.99)} ms. Search: ${searched.toFixed(0)} ms.`,
  );
} finally {
  await browser.close();
  await site.close();
  folder.close();
}
