// Debian's Redmine, as an instance of its own in a scratch folder.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { freePort } from "../../support/gateway";
import { querier, run, signIn, startServer } from "./server";
import { THINGS } from "./things";

const SEEDED = resolve(".tools/apps/redmine.db");
const SEED = `
Redmine::DefaultData::Loader.load("en")
admin = User.find(1)
admin.update!(password: "secret-secret", must_change_passwd: false)
User.current = admin
project = Project.create!(name: "Office", identifier: "office")
Member.create!(project: project, user: admin, roles: [Role.givable.first])
${JSON.stringify(THINGS)}.each_with_index do |thing, index|
  Issue.create!(project: project, author: admin, tracker: Tracker.find(index % 20 == 3 ? 3 : 1), subject: "Repair the #{thing.downcase}")
end`;

export async function startRedmine(folder) {
  const port = await freePort();
  const [url, database] = [`http://127.0.0.1:${port}`, `${folder}/redmine.db`];
  for (const part of ["config", "log", "tmp", "files", "public"]) mkdirSync(`${folder}/${part}`);
  writeFileSync(
    `${folder}/config/database.yml`,
    `production:\n  adapter: sqlite3\n  database: ${database}\n  timeout: 5000\n`,
  );
  writeFileSync(`${folder}/config/secret_key.txt`, "a secret of the tests");
  const env = {
    ...process.env,
    RAILS_ENV: "production",
    REDMINE_INSTANCE: `../../../..${folder}`,
    SCHEMA: `${folder}/schema.rb`,
  };
  const options = { cwd: "/usr/share/redmine", env };
  // Making the database takes half a minute.
  if (!existsSync(SEEDED)) {
    run("bin/rake", ["db:migrate"], options);
    run("bin/rails", ["runner", SEED], options);
    mkdirSync(resolve(".tools/apps"), { recursive: true });
    copyFileSync(database, SEEDED);
  }
  copyFileSync(SEEDED, database);
  const serve = ["server", "-u", "thin", "-b", "127.0.0.1", "-p", `${port}`, "-P", `${folder}/server.pid`];
  return {
    url,
    site: url,
    version: `Redmine ${run("dpkg-query", ["-W", "redmine"]).split(/\s/)[1]}`,
    query: querier(database),
    close: await startServer(url, "bin/rails", serve, options),
    signIn: (page) => signIn(page, `${url}/login`, { "#username": "admin", "#password": "secret-secret" }),
  };
}
