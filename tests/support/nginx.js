// Real nginx with the docs' configuration, on loopback and with a certificate of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { until } from "./bare-browser";
import { deploymentExample } from "./docs";
import { freePort } from "./gateway";
import { scratchFolder } from "./program";

export async function startNginx([first, second]) {
  const [{ path, close }, port] = [scratchFolder(), await freePort()];
  const certificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=gateway -addext subjectAltName=IP:127.0.0.1 -keyout assistant.key -out assistant.crt";
  execFileSync("openssl", certificate.split(" "), { cwd: path, stdio: "ignore" });
  const site = deploymentExample("nginx")
    .replace(":8080", `:${first}`)
    .replace(":8081", `:${second}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl", path);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${path}/${name};`,
  );
  writeFileSync(
    `${path}/nginx.conf`,
    `daemon off; pid ${path}/pid; events {} http { access_log ${path}/access.log; ${folders.join(" ")} ${site} }`,
  );
  const child = spawn("nginx", ["-c", `${path}/nginx.conf`, "-e", `${path}/error.log`], {
    stdio: "inherit",
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  await until("nginx", () => existsSync(`${path}/pid`));
  return {
    port,
    folder: path,
    async close() {
      child.kill();
      await once(child, "close");
      close();
    },
  };
}
