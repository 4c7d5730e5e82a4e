// `make test-collector` runs this. It is apart from `make test`, as the Collector takes minutes to build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { auditOf, linesOf, policyFile } from "../policy/support";
import { serve } from "../support/site";
import { commandLine, examples, forThisTest } from "../support/world";

async function startCollector(port: number) {
  const child = spawn(".tools/collector", [`127.0.0.1:${port}`]);
  let printed = "";
  child.stdout.on("data", (text) => {
    printed += text;
  });
  await once(child.stderr, "data");
  const close = async () => child.kill("SIGKILL") && (await once(child, "close"));
  return forThisTest({ records: () => linesOf(printed), close });
}

test("the Collector's receiver gets every event, through an outage", async () => {
  const reserved = await serve(() => {});
  await reserved.close();
  const policy = ["--policy", policyFile({ auditEndpoint: reserved.url, maxEffect: "write" }).path];
  const { plingside, home } = await commandLine();
  const url = `${await examples()}/todo/`;
  const invoke = (capability: string) =>
    plingside("invoke", url, capability, "--input", '{"record":"t1"}', ...policy);

  const first = await startCollector(reserved.port);
  await invoke("toggle");
  await expect.poll(first.records).toMatchObject([
    {
      name: "plingside.audit",
      resource: { "service.name": "plingside" },
      attributes: { "plingside.seq": 1, "plingside.capability": "toggle", "plingside.outcome": "completed" },
    },
  ]);
  await first.close();

  await invoke("remove");
  expect(await plingside("audit", "forward", ...policy)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("are kept"),
  });

  const second = await startCollector(reserved.port);
  await invoke("toggle");
  const received = () =>
    new Map(
      [...first.records(), ...second.records()].map((record) => [
        record.attributes["log.record.uid"],
        record,
      ]),
    );
  await expect.poll(() => received().size).toBe(3);
  const events = await auditOf(home);
  expect([...received().values()].map(({ body }) => JSON.parse(body))).toEqual(events);
  expect([...received().values()].map(({ time }) => Date.parse(time))).toEqual(
    events.map(({ time }) => Date.parse(time)),
  );
});
