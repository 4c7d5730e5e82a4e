// Writes the JSON Schema and the TypeScript types from the Go ones. With --check, fails if they have drifted.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const { schema, constants } = JSON.parse(
  execFileSync("go", ["run", "./protocol/internal/gen"], { encoding: "utf8" }),
);

const banner = "// Generated from the Go types in this folder by `make generate`. Do not edit.";

// A comment beside a reference would make the compiler copy the type under a numbered name.
const bare = JSON.parse(JSON.stringify(schema), (_, value) => (value?.$ref ? { $ref: value.$ref } : value));
const types = await compile(bare, "Methods", {
  bannerComment: banner,
  unreachableDefinitions: true,
});

const packParts = ["PackRule", "PackControl", "PackCollection", "PackReading"];
const packSchema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: constants.PACK_FORMAT,
  ...schema.$defs.Pack,
  $defs: Object.fromEntries(packParts.map((name) => [name, schema.$defs[name]])),
};

const files = {
  "protocol/pack.schema.json": `${JSON.stringify(packSchema, null, 2)}\n`,
  "protocol/schema.gen.json": `${JSON.stringify(schema)}\n`,
  "protocol/constants.gen.ts": `${banner}\n${Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join("")}`,
  "protocol/types.gen.ts": types
    .replace(/^ \*( This interface was referenced| via the `definition`|$).*\n/gm, "")
    .replace(/\/\*\*\n \*\/\n/g, ""),
};
for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} has drifted from the Go types.\nhint: run make generate`);
    process.exitCode = 1;
  }
}
