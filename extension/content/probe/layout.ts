import type { LaidCapability, Layout } from "../../../protocol";
import { faceOf, Sight } from "../../../runtime/dom/sight.ts";
import type { Declarations } from "./declarations";

export function layoutOf({ regions, rows, actions }: Declarations): Layout {
  const sight = new Sight();
  const inView = new Set(rows.filter(({ element }) => sight.inView(element)).map(({ record }) => record));
  const capabilities = new Map<string, LaidCapability>();
  for (const { capability: id, record = "", region, element, reason } of actions) {
    const laid: LaidCapability = capabilities.get(id) ?? {
      id,
      region,
      records: [],
      inView: [],
      unavailable: Object.create(null),
    };
    capabilities.set(id, laid);
    laid.records.push(record);
    if (laid.region !== region) laid.region = undefined;
    if (!element || sight.inView(faceOf(element))) laid.inView.push(record);
    if (reason) laid.unavailable[record] = reason;
  }
  const byRegion = [...Map.groupBy(rows, ({ region = "" }) => region)];
  const rules = [...regions, ...rows, ...actions].flatMap(({ capability, record, region, rule }) => {
    const key = capability ? `action ${capability}` : record ? `record ${record}` : `region ${region}`;
    return rule ? [[key, rule]] : [];
  });
  return {
    rules: rules.length > 0 ? Object.fromEntries(rules) : undefined,
    rows: Object.fromEntries(byRegion.map(([region, held]) => [region, held.map(({ record }) => record)])),
    inView: [...inView],
    capabilities: [...capabilities.values()],
  };
}
