// Bundling a component library takes seconds, so a bundle is kept until its options or one of its files change.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { build, version } from "esbuild";

const FOLDER = "node_modules/.cache/test-bundles";

const stampsOf = (paths) => paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs).join();

/** Gives the path and the text of each file that esbuild would write. */
export async function bundleOnce(options) {
  const file = `${FOLDER}/${createHash("sha256")
    .update(version + JSON.stringify(options))
    .digest("hex")}.json`;
  const kept = existsSync(file) && JSON.parse(readFileSync(file, "utf8"));
  if (kept && kept.stamps === stampsOf(kept.inputs)) return kept.files;

  const { outputFiles, metafile } = await build({ ...options, write: false, metafile: true });
  const [inputs, files] = [
    Object.keys(metafile.inputs),
    outputFiles.map(({ path, text }) => ({ path, text })),
  ];
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify({ inputs, stamps: stampsOf(inputs), files }));
  renameSync(`${file}.${process.pid}`, file);
  return files;
}
