// The built gateway, and visitors' tokens for it.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { environment, startProgram } from "./program";
import { serve } from "./site";

export const SECRET = "a secret of the tests, which is long enough";

export function tokenFor(sub: string, seconds = 600): string {
  const claims = { sub, aud: "plingside", exp: Math.ceil(Date.now() / 1000) + seconds };
  const signed = [{ alg: "HS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}

export async function freePort(): Promise<number> {
  const { port, close } = await serve(() => {});
  await close();
  return port;
}

export async function startGateway(home: string, args: string[], env: Record<string, string> = {}, port = 0) {
  const settings = environment(home, { PLINGSIDE_TOKEN_SECRET: SECRET, ...env });
  const { child, printed, ended } = startProgram(
    ["serve", "--listen", `127.0.0.1:${port}`, ...args],
    settings,
  );
  await Promise.race([
    once(child.stdout, "data"),
    ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const [url] = /http:\S+/.exec(printed.stdout);
  return {
    url,
    child,
    printed,
    ended,
    /** Runs another command on the same data. */
    plingside: (...command: string[]) => startProgram(command, settings).ended,
    async close() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
