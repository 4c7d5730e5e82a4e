// An app of `make truth`, whose backend accepts every write. It is judged by the writes in the backend's ledger.
import { serveBackend } from "../../truth/backend";
import { bundleApps } from "../../truth/bundle";

export function libraryApp(app) {
  let assets;
  return {
    path: "",
    async serve() {
      assets ??= await bundleApps([app]);
      const backend = await serveBackend(assets);
      return { ...backend.openSite(app, "ok"), close: backend.close };
    },
    async ready(page) {
      await page.getByText(app.rows[0].name).first().waitFor();
      await page.waitForFunction(() => document.getAnimations().length === 0);
    },
    async read(_page, { ledger, answering }) {
      await Promise.all(answering);
      return { rows: app.rows, writes: ledger.map(({ verb, row, values }) => ({ verb, row, values })) };
    },
    compared: ({ writes }) => writes,
    labels: ({ rows }) => rows.map(({ name }) => name),
  };
}

export const write = (made) => (state) => state.writes.push({ row: undefined, values: {}, ...made });
