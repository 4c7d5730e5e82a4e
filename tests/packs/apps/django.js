// Django's admin from PyPI, over one model of ours.
import { freePort } from "../../support/gateway";
import { pythonWith, querier, run, signIn, startServer } from "./server";
import { THINGS } from "./things";

export async function startDjango(folder) {
  const [python, port] = [`${pythonWith("django", "django==5.2.*")}/python`, await freePort()];
  const [url, database] = [`http://127.0.0.1:${port}`, `${folder}/site.db`];
  const variables = {
    DJANGO_SETTINGS_MODULE: "settings",
    DJANGO_SUPERUSER_PASSWORD: "secret",
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const options = {
    cwd: "tests/packs/apps/django_site",
    env: { ...process.env, ...variables, SITE_DATABASE: database },
  };
  const django = (...args) => run(python, ["-m", "django", ...args], options);
  django("migrate", "--run-syncdb");
  django("createsuperuser", "--noinput", "--username=admin", "--email=admin@example.com");
  const query = querier(database);
  const rows = THINGS.map((name, index) => `('${name}', ${10 + index}, 'draft', 0, '')`);
  query(`INSERT INTO shop_product (name, price, status, featured, notes) VALUES ${rows}`);
  return {
    url,
    site: `${url}/admin/`,
    version: `Django ${django("--version").trim()}`,
    query,
    close: await startServer(
      url,
      python,
      ["-m", "django", "runserver", `127.0.0.1:${port}`, "--noreload"],
      options,
    ),
    signIn: (page) =>
      signIn(page, `${url}/admin/login/?next=/admin/`, { "#id_username": "admin", "#id_password": "secret" }),
  };
}
