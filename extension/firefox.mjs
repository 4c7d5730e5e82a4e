// Builds dist/extension-firefox: the files of dist/extension, under the manifest that Firefox needs.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const outdir = "dist/extension-firefox";
const { key, minimum_chrome_version, storage, side_panel, background, permissions, ...shared } = JSON.parse(
  readFileSync("dist/extension/manifest.json", "utf8"),
);

const manifest = {
  ...shared,
  browser_specific_settings: {
    gecko: {
      id: "assistant@plingside",
      strict_min_version: "153.0",
      // What a page declares goes to the model that the person chose.
      data_collection_permissions: { required: ["websiteContent"] },
    },
  },
  action: { ...shared.action, default_area: "navbar" },
  sidebar_action: {
    default_panel: side_panel.default_path,
    default_title: shared.name,
    default_icon: shared.icons,
    open_at_install: false,
  },
  background: { scripts: [background.service_worker] },
  permissions: permissions.filter((name) => name !== "sidePanel"),
};

rmSync(outdir, { recursive: true, force: true });
cpSync("dist/extension", outdir, { recursive: true });
writeFileSync(`${outdir}/manifest.json`, JSON.stringify(manifest, null, 2));
