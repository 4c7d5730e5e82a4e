// Two replicas on one PostgreSQL, behind nginx, behind a wire that can be cut.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, startGateway } from "../../support/gateway";
import { startNginx } from "../../support/nginx";

async function startWire(port) {
  const ends = new Set();
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const end of [near, far]) {
      ends.add(end);
      end.on("error", () => {}).on("close", () => ends.delete(end) && [near.destroy(), far.destroy()]);
    }
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => ends.forEach((end) => void end.destroy());
  return { port: server.address().port, cut, close: () => server.close() && cut() };
}

export async function startCluster({ home, origins, env }, postgres) {
  const args = [...origins.flatMap((origin) => ["--origin", origin]), "--proxies", "1"];
  args.push("--requests-per-minute", "1000", "--daily-tokens", "1000000000");
  const start = (port) => startGateway(home, args, env, port);
  const ports = [await freePort(), await freePort()];
  const [replicas, nginx] = await Promise.all([Promise.all(ports.map(start)), startNginx(ports)]);
  const wire = await startWire(nginx.port);

  async function restart(signal, random) {
    const index = random(replicas.length);
    replicas[index].child.kill(signal);
    await replicas[index].ended;
    await sleep(random(500));
    replicas[index] = await start(ports[index]);
  }

  return {
    url: `https://127.0.0.1:${wire.port}`,
    plingside: replicas[0].plingside,
    /** Each gives way once all is running again. */
    faults: {
      "kill a replica": (random) => restart("SIGKILL", random),
      "drain a replica": (random) => restart("SIGTERM", random),
      "cut the sockets": wire.cut,
      "crash the database": () => postgres.crash().then(postgres.resume),
    },
    close: () => Promise.all([wire, nginx, ...replicas].map((one) => one.close())),
  };
}
