import { join } from "node:path";
import { serveModel } from "../support/model";
import { environment, scratchFolder, startProgram } from "../support/program";
import { forThisTest } from "../support/world";

/** A user who has nothing installed, and whose name has a space and a letter outside ASCII. */
export async function newUser() {
  const folder = forThisTest(scratchFolder()).path;
  const model = forThisTest(await serveModel());
  const [home, data] = [join(folder, "Zoë B"), join(folder, "Zoë B", "data")];
  const env = environment(data, { ...model.env, HOME: home });
  return { folder, model, home, data, env, plingside: (...args: string[]) => startProgram(args, env).ended };
}
