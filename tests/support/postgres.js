import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { freePort } from "./gateway";

const script = async (...args) =>
  (await promisify(execFile)("sh", ["scripts/test-postgres.sh", ...args])).stdout.trim();

/** A real server with an empty database. */
export async function startPostgres() {
  const [folder, port] = [await script("create"), await freePort()];
  const resume = () => script("start", folder, String(port));
  await resume();
  return {
    env: { PLINGSIDE_DATABASE_URL: `postgres://plingside@127.0.0.1:${port}/postgres?sslmode=disable` },
    crash: () => script("crash", folder),
    resume,
    close: () => script("remove", folder),
  };
}
