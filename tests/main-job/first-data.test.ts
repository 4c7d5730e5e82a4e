import type { RequestListener } from "node:http";
import { expect, test } from "vitest";
import { commandLine, site } from "../support/world";

const list = (script: string) => `<script src="/pling.js"></script><ul></ul>
  <input data-pling-tool="find" data-pling-kind="read" data-pling-desc="Search">
  <script>
    const show = () => document.querySelector("ul").innerHTML =
      '<li data-pling-record="u1"><button data-pling-tool="pin" onclick="this.remove()">Pin</button></li>';
    ${script}
  </script>`;
const slow: RequestListener = (_, response) => setTimeout(() => response.end("{}"), 400);

test("a command waits for requests that follow one another, and not for streams or polling", async () => {
  const { plingside } = await commandLine();
  const url = await site({
    "/": list(`
      const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
      pause().then(() => fetch("/me")).then(pause).then(() => fetch("/users")).then(pause).then(show);
      new EventSource("/events");
      new Worker("/worker.js");
      (function poll() { fetch("/news?at=" + Date.now()).then(() => setTimeout(poll, 100)) })();`),
    "/me": slow,
    "/users": slow,
    "/worker.js": (_, response) => response.setHeader("content-type", "text/javascript").end(),
    "/events": (_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(":\n"),
  });
  const { stdout, stderr } = await plingside("describe", url, "--json");
  expect(JSON.parse(stdout).result.context.recordIds).toEqual(["u1"]);
  expect(stderr).toBe("");
});

test("--wait-for covers data that comes later, and names a selector that is bad or never matches", async () => {
  const { plingside } = await commandLine();
  const url = await site({ "/": list("setTimeout(show, 2000)") });
  const late = await plingside("describe", url, "--wait-for", "[data-pling-record]");
  expect(late).toMatchObject({ status: 0, stdout: expect.stringContaining("pin(record)") });
  expect(await plingside("describe", url, "--wait-for", "li[")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"li[" is not a CSS selector'),
  });
  expect(await plingside("check", url, "--wait-for", "table", "--wait-timeout", "200ms")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Nothing matched --wait-for "table" within 200ms'),
  });
});
