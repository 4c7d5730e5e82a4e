// `make test-token-endpoints`: runs each token endpoint of the docs in its own framework, and takes its token to a gateway.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { deploymentExample } from "../support/docs";
import { freePort, SECRET, startGateway } from "../support/gateway";
import { scratchFolder } from "../support/program";
import { connectVisitor } from "../support/visitor";

const ORIGIN = "https://example.com";
const folder = scratchFolder();
const run = (command, ...args) => execFileSync(command, args, { cwd: folder.path, stdio: "inherit" });
const write = (name, text) => writeFileSync(join(folder.path, name), text);

// Each gives the command that serves the site. A visitor is signed in by the header X-User.
const sites = {
  Go(port) {
    write(
      "main.go",
      `package main
import ("io"; "net/http"; "os"; "time"; "github.com/golang-jwt/jwt/v5")
func currentUser(r *http.Request) string { return r.Header.Get("X-User") }
func main() { http.ListenAndServe("127.0.0.1:${port}", http.HandlerFunc(assistantToken)) }
${deploymentExample("go")}`,
    );
    run("go", "mod", "init", "site");
    run("go", "get", "github.com/golang-jwt/jwt/v5@v5.4.0");
    run("go", "build", "-o", "site");
    return ["./site"];
  },
  Express(port) {
    write(
      "site.mjs",
      `import express from "express";
import jwt from "jsonwebtoken";
const app = express().use((request, _, next) => {
  if (request.get("X-User")) request.user = { id: 1 };
  next();
});
${deploymentExample("js")}
app.listen(${port}, "127.0.0.1");`,
    );
    run("npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "express@5", "jsonwebtoken@9");
    return ["node", "site.mjs"];
  },
  Django(port) {
    write(
      "shop.py",
      `SECRET_KEY, DEBUG, ROOT_URLCONF = "test", True, "urls"
INSTALLED_APPS = ["django.contrib." + name for name in ("auth", "contenttypes", "sessions")]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.db"}}
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.RemoteUserBackend"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware",
              "django.contrib.auth.middleware.AuthenticationMiddleware", "urls.SignIn"]`,
    );
    write(
      "urls.py",
      `${deploymentExample("python")}
from django.contrib.auth.middleware import RemoteUserMiddleware
from django.urls import path
class SignIn(RemoteUserMiddleware):
    header = "HTTP_X_USER"
urlpatterns = [path("assistant-token", assistant_token)]`,
    );
    const django = ["venv/bin/python", "-m", "django"];
    run("python3", "-m", "venv", "venv");
    run("venv/bin/pip", "install", "--quiet", "django==5.2.*", "pyjwt==2.*");
    run(...django, "migrate", "--settings=shop", "--verbosity=0");
    return [...django, "runserver", `127.0.0.1:${port}`, "--settings=shop", "--noreload"];
  },
};

async function firstAnswer(url) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await setTimeout(50)) {
    const response = await fetch(url).catch(() => undefined);
    if (response) return response;
  }
  throw new Error(`${url} did not answer.`);
}

const gateway = await startGateway(join(folder.path, "gateway"), ["--origin", ORIGIN]);
try {
  for (const [name, prepare] of Object.entries(sites)) {
    const port = await freePort();
    const [command, ...args] = prepare(port);
    const env = { ...process.env, PLINGSIDE_TOKEN_SECRET: SECRET };
    const site = spawn(command, args, { cwd: folder.path, env, stdio: ["ignore", "ignore", "inherit"] });
    try {
      const url = `http://127.0.0.1:${port}/assistant-token`;
      assert.equal((await firstAnswer(url)).status, 401);
      const response = await fetch(url, { headers: { "X-User": "someone" } });
      assert.match(response.headers.get("Cache-Control"), /no-store/);
      (await connectVisitor(gateway.url, ORIGIN, await response.text())).close();
      console.log(`${name}: the gateway admitted its token.`);
    } finally {
      site.kill();
    }
  }
} finally {
  await gateway.close();
  folder.close();
}
