// The whole path but the side panel, which is most of a short test's work: a script stands where the person would.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll } from "vitest";
import { seatPerson } from "../eval/person";
import { serveModel } from "./model";
import { scratchFolder } from "./program";
import { borrowBrowser } from "./shared-browser";

/** One browser for a file's tests, and a model that gives `rig.reply(request)` to every request. */
export function rigForFile() {
  const folder = scratchFolder();
  const policy = join(folder.path, "policy.json");
  const rig = {
    setPolicy: (rules) => writeFileSync(policy, JSON.stringify(rules)),
    async open(url) {
      const page = await rig.browser.open(url);
      opened.push(page);
      return page;
    },
    /** Gives the next requests these replies, in order. */
    will(...replies) {
      rig.model.requests.length = 0;
      rig.reply = () => replies.shift();
    },
    /** Runs a task as a person who allows every site, and approves nothing unless told. */
    async run(page, approve = () => false) {
      const entries = await rig.person.ask(page, ["Sum up this page"], approve);
      const all = (kind) => entries.flatMap((entry) => entry[kind] ?? []);
      const questions = all("question").filter(({ kind }) => kind !== "site");
      const sites = all("question").flatMap(({ kind, origin }) => (kind === "site" ? origin : []));
      return { ...all("summary")[0], steps: all("step"), questions, sites, problem: all("problem")[0] };
    },
  };
  const opened = [];
  const reply = (request) => {
    rig.model.will(reply);
    return rig.reply(request);
  };
  beforeAll(async () => {
    rig.model = await serveModel();
    rig.model.will(reply);
    rig.setPolicy({});
    rig.browser = await borrowBrowser(folder.path, {
      env: { ...rig.model.env, PLINGSIDE_THROWAWAY_POLICY: policy },
    });
    rig.person = await seatPerson(rig.browser);
  });
  afterEach(() => Promise.all(opened.splice(0).map((page) => page.close())));
  afterAll(async () => {
    await Promise.all([rig.browser.close(), rig.model.close()]);
    folder.close();
  });
  return rig;
}
