// Trac from PyPI, where anybody may do anything.
import { freePort } from "../../support/gateway";
import { pythonWith, querier, run, startServer } from "./server";
import { THINGS } from "./things";

export async function startTrac(folder) {
  const [bin, port] = [pythonWith("trac", "trac==1.6", "setuptools<81"), await freePort()];
  const [url, home] = [`http://127.0.0.1:${port}`, `${folder}/office`];
  const admin = (...args) => run(`${bin}/trac-admin`, [home, ...args], { stdio: "pipe" });
  admin("initenv", "Office", "sqlite:db/trac.db");
  admin("permission", "add", "anonymous", "TRAC_ADMIN");
  admin("config", "set", "query", "items_per_page", "25");
  const query = querier(`${home}/db/trac.db`);
  const rows = THINGS.map(
    (thing) =>
      `('defect', 1e15, 1e15, 'component1', 'major', 'somebody', 'admin', 'new', 'Repair the ${thing.toLowerCase()}', '')`,
  );
  query(
    `INSERT INTO ticket (type, time, changetime, component, priority, owner, reporter, status, summary, description) VALUES ${rows}`,
  );
  const close = await startServer(url, `${bin}/tracd`, ["-s", "-b", "127.0.0.1", "-p", `${port}`, home]);
  return { url, version: "Trac 1.6", query, close, signIn() {} };
}
