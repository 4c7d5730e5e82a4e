// Gives a run one temporary folder and removes it, since the browsers that tests share outlive every test.
import { scratchFolder } from "./program";

export default function setup() {
  const folder = scratchFolder("pl-");
  process.env.TMPDIR = folder.path;
  return folder.close;
}
