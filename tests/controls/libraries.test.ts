// Each control is judged by the value that the app's own state ends up with.
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { galleryIn, unfocusedBrowser } from "./support";

const browser = unfocusedBrowser();

/** The action, its input, what the app then holds, and what is read back. */
const SETTINGS = [
  ["name", { text: "Dune Tools" }, "Dune Tools", "Dune Tools"],
  ["note", { text: "Two\nlines" }, "Two\nlines", "Two\nlines"],
  ["team", { text: "legal" }, "v1", "Legal"],
  ["plain", { value: "Legal" }, "v1", "Legal"],
  ["city", { value: "City 31" }, "v31", "City 31"],
  ["tags", { value: ["Legal", "Sales"] }, ["v1", "v2"], ["Legal", "Sales"]],
  ["chips", { value: "Sales" }, ["v3", "v2"], "Support, Sales"],
  ["person", { value: "Ada King" }, "v1", "Ada King"],
  ["free", { text: "Something new" }, "Something new", "Something new"],
  ["sort", { value: "Sales" }, "v2", "Sales"],
  ["active", {}, true, true],
  ["agreed", {}, true, true],
  ["bold", {}, true, true],
  ["radio", { value: "v2" }, "v2", "Sales"],
  ["segment", { value: "Sales" }, "v2", "Sales"],
  ["toggles", { value: "v2" }, "v2", "Sales"],
  ["volume", { text: "35" }, 35, "35"],
  ["count", { text: "12.5" }, 12.5, expect.stringMatching(/^12.50?$/)],
  ["due", { text: "2027-03-04" }, "2027-03-04", expect.stringContaining("2027")],
  ["born", { text: "1991-03-04" }, "1991-03-04", expect.stringMatching(/^04.*1991$/)],
  ["tiptap", { text: "One\nTwo" }, "<p>One</p><p>Two</p>", expect.stringMatching(/^One\s+Two$/)],
  ["quill", { text: "One\nTwo" }, "One\nTwo\n", expect.stringMatching(/^One\s+Two$/)],
];

const FIELDS = "name plain active agreed radio volume";
const MORE = "note team tags person free count due born";
const GALLERIES = [
  ["antd.jsx", `${FIELDS} ${MORE} segment city`],
  ["mui.jsx", `${FIELDS} ${MORE} toggles chips`],
  ["element.js", `${FIELDS} ${MORE} segment city`],
  ["radix.jsx", `${FIELDS} segment sort bold tiptap quill`],
];

describe.each(GALLERIES)("%s", (file, controls) => {
  let app: Awaited<ReturnType<typeof galleryIn>>;
  beforeAll(async () => {
    app = await galleryIn(browser, file);
  });
  afterEach(async () => expect(await app.read("errors")).toEqual([]));

  test.each(SETTINGS.filter(([id]) => controls.split(" ").includes(id)))(
    "sets %s",
    async (id, input, held, value) => {
      const { control } = await app.run(id, input);
      expect({ held: await app.model(id), control }).toMatchObject({ held, control: { value, holds: true } });
    },
  );

  test("reads what its controls show, with no fault", async () => {
    const { state, faults, unavailable } = await app.describe();
    expect({ faults, state }).toMatchObject({
      faults: undefined,
      state: { plain: "Legal", radio: "Sales", volume: "35" },
    });
    expect(unavailable.filter(({ reason }) => /covered|dialog/.test(reason))).toEqual([]);
  });

  test("refuses an option that is not there, and leaves the list shut", async () => {
    const id = controls.includes("team") ? "team" : "plain";
    const { code, message } = await app.refusal(id, { value: "Leg" });
    expect({ code, message }).toEqual({
      code: "INVALID_ARGS",
      message: expect.stringContaining('"Legal affairs"'),
    });
    expect((await app.refusal(id, { text: "Nothing" })).code).toBe("INVALID_ARGS");
    expect(await app.model(id)).toBe("v1");
    expect(await app.read(`document.querySelector("[role=combobox][aria-expanded=true]")`)).toBeNull();
  });

  test("works in a dialog, and on the page as soon as that has shut", async () => {
    const wasActive = await app.model("active");
    await app.run("open");
    expect((await app.refusal("active")).message).toMatch(/behind a dialog/);
    expect((await app.run("inner", { value: "Sales" })).control).toEqual({
      value: "Sales",
      holds: true,
      inForm: true,
    });
    await app.run("close");
    expect((await app.describe()).ids).toContain("name");
    if (file !== "mui.jsx") for (const id of ["drawer", "shut"]) await app.run(id);
    await app.run("active");
    expect([await app.model("inner"), await app.model("active")]).toEqual(["v2", !wasActive]);
  });

  test("works a menu and a confirm popover", async () => {
    for (const id of ["more", "archive"]) await app.run(id);
    expect(await app.model("archived")).toBe(true);
    if (file === "mui.jsx") return;
    await app.run("remove", file === "radix.jsx" ? {} : { record: "r2" });
    await app.run("confirm");
    expect(await app.model("removed")).toBe(file === "radix.jsx" ? true : "r2");
  });

  test.skipIf(file === "radix.jsx")("hands an upload to the person", async () => {
    expect((await app.describe()).capabilities.find(({ id }) => id === "file").handoff.reason).toMatch(
      /choose a file/,
    );
    expect(await app.chooseFile("file")).toMatchObject({ control: { holds: true } });
    expect(await app.model("file")).toBe("package.json");
  });
});
