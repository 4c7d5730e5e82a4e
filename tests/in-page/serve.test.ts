import { expect, onTestFinished, test } from "vitest";
import { ORIGIN, PAGE, responseTo } from "../bench/gateway/stand-ins";
import { SECRET, startGateway, tokenFor } from "../support/gateway";
import { serveModel } from "../support/model";
import { environment, scratchFolder, startProgram } from "../support/program";
import { connectVisitor } from "../support/visitor";

const SIGNED = { PLINGSIDE_TOKEN_SECRET: SECRET };

function home() {
  const folder = scratchFolder();
  onTestFinished(folder.close);
  return folder.path;
}

test.each([
  [[], SIGNED, /No site is named.*--origin/s],
  [["--origin", "https://*.example.com"], SIGNED, /is not an origin/],
  [["--origin", ORIGIN], {}, /no way to tell who a visitor is.*--anonymous/s],
  [["--origin", ORIGIN, "--jwks-url", "keys"], {}, /needs a whole address, and --issuer/],
  [["--origin", ORIGIN, "--jwks-url", "keys"], SIGNED, /Both PLINGSIDE_TOKEN_SECRET and --jwks-url/],
  [["--origin", ORIGIN, "--daily-tokens", "0"], SIGNED, /--daily-tokens cannot be 0/],
  [["--origin", ORIGIN, "--metrics-listen", "nowhere"], SIGNED, /cannot listen.*--metrics-listen/s],
])("serve %j names the cause and the remedy", async (args, env, message) => {
  const { ended } = startProgram(["serve", "--listen", "127.0.0.1:0", ...args], environment(home(), env));
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("one visitor's data is exported and erased beside a running gateway, which then drains", async () => {
  const model = await serveModel();
  onTestFinished(model.close);
  const gateway = await startGateway(home(), ["--origin", `${ORIGIN}/`], model.env);
  onTestFinished(gateway.close);
  for (const name of ["first", "second"]) {
    const { peer, close } = await connectVisitor(gateway.url, ORIGIN, tokenFor(name));
    peer.handle("browser/request", ({ detail }) => responseTo(detail));
    peer.notify("browser/pages", [PAGE]);
    model.will("Hello.");
    await peer.call("task/run", { conversation: "c", tabs: [1], text: `I am the ${name}` });
    close();
  }
  const exported = async (name) => (await gateway.plingside("visitor", "export", name)).stdout;

  expect(JSON.parse(await exported("first"))).toMatchObject({ format: "plingside.visitor/1" });
  expect(await exported("first")).toContain("I am the first");
  expect(await exported("first")).not.toContain("second");
  expect((await gateway.plingside("visitor", "erase", "first")).status).toBe(0);
  expect(JSON.parse(await exported("first")).conversations).toEqual([]);
  expect(await exported("second")).toContain("I am the second");

  gateway.child.kill("SIGTERM");
  expect((await gateway.ended).status).toBe(0);
});
