// Debian's DokuWiki, with its settings, pages and users in a scratch folder.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { freePort } from "../../support/gateway";
import { run, signIn, startServer } from "./server";
import { THINGS } from "./things";

const ROOT = "/usr/share/dokuwiki";
const DATA = "pages attic media media_attic media_meta meta cache index locks tmp log";

export async function startDokuWiki(folder) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
  const lines = (name) =>
    (existsSync(`${folder}/${name}`) ? readFileSync(`${folder}/${name}`, "utf8") : "")
      .split("\n")
      .filter(Boolean);
  for (const part of DATA.split(" ")) mkdirSync(`${folder}/${part}`);
  write("prepend.php", `<?php define("DOKU_CONF", "${folder}/");`);
  write(
    "local.php",
    `<?php $conf = ["savedir" => "${folder}", "useacl" => 1, "superuser" => "@admin", "updatecheck" => 0, "dnslookups" => 0, "autopasswd" => 0] + $conf;`,
  );
  write("plugins.local.php", `<?php $plugins["testing"] = 0;`);
  write("acl.auth.php", "*\t@ALL\t1\n*\t@user\t8\n");
  const hash = createHash("md5").update("secret").digest("hex");
  const desks = THINGS.map((_, index) => `desk${String(index + 1).padStart(2, "0")}`);
  const users = desks.map(
    (id, index) =>
      `${id}:${hash}:Desk ${index + 1}:${id}@example.com:user${[3, 9, 15].includes(index) ? ",temporary" : ""}\n`,
  );
  write("users.auth.php", `admin:${hash}:Admin:admin@example.com:admin,user\n${users.join("")}`);
  write("pages/start.txt", "====== Office ======\n\nSee [[red_lamp]] and [[blue_kettle]].\n");
  for (const thing of THINGS)
    write(
      `pages/${thing.toLowerCase().replace(" ", "_")}.txt`,
      `====== ${thing} ======\n\nThe ${thing.toLowerCase()} is in the store room.\n`,
    );
  const php = ["-d", `auto_prepend_file=${folder}/prepend.php`, "-d", "error_reporting=0"];
  run("php", [...php, `${ROOT}/bin/indexer.php`, "-q"], { stdio: "pipe" });
  return {
    url,
    site: url,
    version: `DokuWiki ${readFileSync(`${ROOT}/VERSION`, "utf8").trim()}`,
    text: (id) => lines(`pages/${id}.txt`).join("\n"),
    pages: () => readdirSync(`${folder}/pages`).map((name) => name.replace(".txt", "")),
    // It also logs, under no user, the files that were written for it here.
    changes: () =>
      lines("meta/_dokuwiki.changes")
        .map((line) => line.split("\t"))
        .flatMap(([, , , id, user]) => (user ? id : [])),
    users: () => lines("users.auth.php").map((line) => line.split(":")),
    close: await startServer(url, "php", [...php, "-S", `127.0.0.1:${port}`, "-t", ROOT]),
    signIn: (page) => signIn(page, `${url}/doku.php?do=login`, { "[name=u]": "admin", "[name=p]": "secret" }),
  };
}
