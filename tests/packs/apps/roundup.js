// Roundup from PyPI, with its classic template.
import { freePort } from "../../support/gateway";
import { pythonWith, querier, run, signIn, startServer } from "./server";
import { THINGS } from "./things";

export async function startRoundup(folder) {
  const [bin, port] = [pythonWith("roundup", "roundup==2.4.*"), await freePort()];
  const [url, home] = [`http://127.0.0.1:${port}/office`, `${folder}/office`];
  const admin = (args, input) => run(`${bin}/roundup-admin`, ["-i", home, ...args], { input });
  admin([
    "install",
    "classic",
    "sqlite",
    `tracker_web=${url}/,mail_domain=example.com,mail_host=localhost,mail_debug=${folder}/mail.log`,
  ]);
  admin(["initialise", "secret"]);
  admin(
    [],
    `${THINGS.map((thing) => `create issue title="Repair the ${thing.toLowerCase()}" priority=bug\n`).join("")}commit\nquit\n`,
  );
  // Its own server will not run as root.
  const serve = `from wsgiref.simple_server import make_server, WSGIServer
from wsgiref.util import shift_path_info
from socketserver import ThreadingMixIn
from roundup.cgi.wsgi_handler import RequestDispatcher
tracker = RequestDispatcher("${home}")
def app(environ, respond):
    shift_path_info(environ)
    return tracker(environ, respond)
make_server("127.0.0.1", ${port}, app, type("Server", (ThreadingMixIn, WSGIServer), {})).serve_forever()`;
  return {
    url,
    version: `Roundup ${run(`${bin}/python`, ["-c", "import roundup; print(roundup.__version__)"]).trim()}`,
    query: querier(`${home}/db/db`),
    close: await startServer(url, `${bin}/python`, ["-c", serve]),
    signIn: (page) =>
      signIn(page, `${url}/`, { "[name=__login_name]": "admin", "[name=__login_password]": "secret" }),
  };
}
