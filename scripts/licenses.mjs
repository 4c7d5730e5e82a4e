// Gathers the licences of the third-party code in what we ship. A part with no licence file fails the build.
//   node scripts/licenses.mjs    prints those of the program, for the GOOS and GOARCH of the environment
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const FILE_NAME = "THIRD-PARTY-LICENSES.txt";

const NOTICE = /^(.*[-_.])?(licen[sc]e|copying|notice|patents)([-_.].*)?$/i;
const SOURCE = /\.(go|[cm]?[jt]s|map)$/;

function section(name, folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && NOTICE.test(file.name) && !SOURCE.test(file.name),
  );
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be shipped.`);
  const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  return `${"=".repeat(80)}\n${name}\n${"=".repeat(80)}\n\n${texts.join("\n\n")}\n\n`;
}

/** The licences of the npm packages that esbuild put into these builds, each made with `metafile`. */
export function bundledLicenses(builds, workingFolder = ".") {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(workingFolder, folder, "package.json"), "utf8"));
      return section(`${name} ${version}`, join(workingFolder, folder));
    })
    .join("");
}

function programLicenses() {
  const go = (...args) => execFileSync("go", args, { encoding: "utf8" }).trim();
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = new Set(
    go("list", "-deps", "-f", format, "./host/cmd/plingside").split("\n").filter(Boolean),
  );
  return [
    "Plingside holds the following code of others, under their own licences.\n\n",
    // Not every package of Go keeps its licence in GOROOT, and the Go project's modules have the same one.
    section(
      `The Go standard library ${go("env", "GOVERSION")}`,
      go("list", "-m", "-f", "{{.Dir}}", "golang.org/x/sys"),
    ),
    ...[...modules].sort().map((line) => section(...line.split("\t"))),
    // The program embeds the extension and the examples.
    ...["dist/extension", "examples/built"].map((folder) => readFileSync(join(folder, FILE_NAME), "utf8")),
  ].join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.stdout.write(programLicenses());
