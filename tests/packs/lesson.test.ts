import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { Lesson } from "../../assistant/packs/lesson";

const draftOf = (site: string) => ({
  format: "plingside.pack",
  version: 1,
  name: site,
  match: [`https://${site}/*`],
  declare: [{ select: "#save", tool: "save", desc: "Save" }],
});

/** A lesson on a host with some saved packs. A tab's number picks its site. */
function teach(...saved: [name: string, site: string][]) {
  const changes: string[] = [];
  const answers = {
    "pack/teach": ({ tab }) => ({ draft: draftOf(["desk.example", "wiki.example"][tab]) }),
    "pack/list": () => saved.map(([name, site]) => ({ name, hash: name, pack: { ...draftOf(site), name } })),
    "pack/add": ({ file }) => changes.push(`add ${file.name}`),
    "pack/remove": ({ name }) => changes.push(`remove ${name}`),
  };
  const host = { call: async (method, params) => answers[method]?.(params) };
  return { changes, lesson: new Lesson({ host, isTryingPack: signal(false) }) };
}

test.each([
  ["Desk", ["add Desk.pack.json"]],
  ["Help", ["add Help.pack.json", "remove Desk"]],
])("a saved pack that is saved again as %s is there once", async (name, wanted) => {
  const { lesson, changes } = teach(["Desk", "desk.example"]);
  await lesson.look(0);
  expect(lesson.name).toBe("Desk");
  lesson.name = name;
  await lesson.save();
  expect(changes).toEqual(wanted);
});

test("the name of another site's pack is refused, and that pack is kept", async () => {
  const { lesson, changes } = teach(["Wiki", "wiki.example"]);
  await lesson.look(0);
  lesson.name = " wiki ";
  await expect(lesson.save()).rejects.toThrow();
  expect(changes).toEqual([]);
});

test("what was ticked on one site stays out of another's pack, and is there on coming back", async () => {
  const { lesson } = teach();
  await lesson.look(0);
  [lesson.name, lesson.proposals[0].isTicked] = ["Desk", true];
  await lesson.look(1);
  expect([lesson.name, lesson.isEmpty]).toEqual(["wiki.example", true]);
  await lesson.look(0);
  expect([lesson.name, lesson.isEmpty]).toEqual(["Desk", false]);
});
