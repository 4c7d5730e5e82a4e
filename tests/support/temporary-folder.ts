// Gives a run one temporary folder and removes it, since the browsers that tests share outlive every test.
import { rm } from "node:fs/promises";
import { scratchFolder } from "./program";

export default function setup() {
  const { path } = scratchFolder("pl-");
  process.env.TMPDIR = path;
  // They are still writing their profiles, and only this form of removal lists a folder again when it retries.
  return () => rm(path, { recursive: true, force: true, maxRetries: 10 });
}
