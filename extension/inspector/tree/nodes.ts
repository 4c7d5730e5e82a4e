// A page at one moment, as a tree.

import { isRowOf, rowsFor } from "../../../assistant/actions/offers";
import { valueText } from "../../../assistant/ui/values";
import type { Capability, LaidCapability, PageRecord, Region, Target } from "../../../protocol";
import type { Moment } from "../state/page";
import { t } from "../words";

/** The first three are the different ways in which something can be out of an agent's hands. */
const TONES = { unshown: "warn", offscreen: "plain", unavailable: "bad", onscreen: "good", inactive: "bad" };

type Mark = keyof typeof TONES;

export const markOf = (mark: Mark): { text: string; meaning: string; tone: string } => ({
  ...t.marks[mark],
  tone: TONES[mark],
});

export interface Node {
  key: string;
  kind: "group" | "region" | "capability" | "row" | "record" | "value";
  name: string;
  note?: string;
  marks?: (Mark | false | undefined)[];
  target?: Target;
  /** What the details show, and what a search looks through beside the name and the note. */
  values?: Record<string, unknown>;
  capability?: Capability;
  /** Made only when it is opened: a capability may have thousands. */
  children?: () => Node[];
}

export const keyOf = ({ capability, record, region }: Target): string =>
  JSON.stringify(capability ? [capability, record] : record ? { record } : { region });

const group = (key: string, name: string, children: Node[], total = children.length): Node[] => {
  const note = total > children.length ? t.someOf(children.length, total) : `${total}`;
  return children.length > 0 ? [{ key, kind: "group", name, note, children: () => children }] : [];
};

export function treeOf({ look: { snapshot, shown, layout }, records }: Moment): Node[] {
  const { context } = snapshot;
  const regions = context.regions ?? [];
  const recordById = new Map(records.map((record) => [record.id, record]));
  const laidById = new Map(layout?.capabilities?.map((laid) => [laid.id, laid]));
  const inView = new Set(
    layout ? layout.inView : records.filter((one) => one.inViewport).map(({ id }) => id),
  );
  const knowsView = layout !== undefined || inView.size > 0;
  const withFields = new Set(shown);
  const placeOf = (id: string | undefined): string =>
    (regions.some((region) => region.id === id) && id) || "";

  function recordNode(id: string): Node {
    const record = recordById.get(id);
    return {
      key: keyOf({ record: id }),
      kind: "record",
      name: id,
      note:
        record?.label ??
        Object.values(record?.fields ?? {})
          .map(valueText)
          .join(", "),
      marks: [!withFields.has(id) && "unshown", knowsView && (inView.has(id) ? "onscreen" : "offscreen")],
      target: { record: id },
      values: record?.fields,
    };
  }

  /** Without "inspect", a capability's rows are taken to be its region's records. */
  function guessRows(capability: Capability): LaidCapability {
    const ids = rowsFor(capability, { ...context, records }).map(({ id }: PageRecord) => id);
    const reasons = ids.flatMap((id) => {
      const listed = context.unavailable?.find((action) => isRowOf(action, capability.id, id));
      return listed ? [[id, listed.reason ?? t.noReason]] : [];
    });
    return { id: capability.id, records: ids, inView: [...inView], unavailable: Object.fromEntries(reasons) };
  }

  function rowNodes(laid: LaidCapability, capability?: Capability): Node[] {
    const [visible, reasons] = [new Set(laid.inView), new Map(Object.entries(laid.unavailable ?? {}))];
    return (laid.records ?? []).map((record) => ({
      key: keyOf({ capability: laid.id, record }),
      kind: "row",
      name: `${laid.id}@${record}`,
      note: reasons.get(record) ?? recordById.get(record)?.label,
      marks: [
        reasons.has(record) && "unavailable",
        knowsView && (visible.has(record) ? "onscreen" : "offscreen"),
      ],
      target: { capability: laid.id, record },
      capability,
    }));
  }

  function capabilityNode(capability: Capability): Node {
    const { id, description, record: fold } = capability;
    const rows =
      fold &&
      `${fold.collection ? t.collectionRows(fold.total) : t.rows(fold.total, fold.offscreen ?? 0)} · `;
    return {
      key: keyOf({ capability: id }),
      kind: "capability",
      name: id,
      note: `${rows ?? ""}${description}`,
      marks: [capability.offscreen && "offscreen"],
      target: id.startsWith("pling_") ? { region: capability.scopePath?.at(-1) } : { capability: id },
      capability,
      children:
        fold && (() => rowNodes((!fold.collection && laidById.get(id)) || guessRows(capability), capability)),
    };
  }

  /** One with no usable action is in no snapshot's capabilities. */
  const blockedNode = (laid: LaidCapability): Node => ({
    key: keyOf({ capability: laid.id }),
    kind: "capability",
    name: laid.id,
    note: Object.values(laid.unavailable ?? {})[0] ?? t.declaredWrongly,
    marks: ["unavailable"],
    target: { capability: laid.id },
    children: laid.records?.[0] ? () => rowNodes(laid) : undefined,
  });

  const capabilities = snapshot.capabilities ?? [];
  const blocked = [...laidById.values()].filter((laid) => !capabilities.some(({ id }) => id === laid.id));
  const rowsByRegion = layout
    ? new Map(Object.entries(layout.rows ?? {}))
    : new Map(
        Array.from(
          Map.groupBy(records, ({ scope }) => placeOf(scope)),
          ([id, held]) => [id, held.map((one) => one.id)],
        ),
      );

  const isLoose = (id: string): boolean =>
    !context.collections?.some((one) => one.id === recordById.get(id)?.scope);
  const collections = (context.collections ?? []).flatMap(({ id, total }) => {
    const own = records.filter(({ scope }) => scope === id).map((record) => recordNode(record.id));
    return group(`collection ${id}`, t.collection(id), own, total);
  });

  /** `path` guards against regions that name each other as parents. */
  const contentOf = (id: string, path: Region[]): Node[] => [
    ...capabilities.filter(({ scopePath }) => placeOf(scopePath?.at(-1)) === id).map(capabilityNode),
    ...blocked.filter(({ region }) => placeOf(region) === id).map(blockedNode),
    ...regions
      .filter((one) => one.id && placeOf(one.parent) === id && !path.includes(one))
      .map((one) => regionNode(one, path)),
    ...group(`records ${id}`, t.records, (rowsByRegion.get(id) ?? []).filter(isLoose).map(recordNode)),
  ];

  function regionNode(region: Region, path: Region[]): Node {
    const { id, label, description, role, visible, total, active } = region;
    return {
      key: keyOf({ region: id }),
      kind: "region",
      name: id,
      note: t.actionsVisible(visible, total),
      marks: [!active && "inactive"],
      target: { region: id },
      values: JSON.parse(JSON.stringify({ label, description, role })),
      children: () => contentOf(id, [...path, region]),
    };
  }

  const value = (key: string, name: string, note: string | undefined): Node => ({
    key,
    kind: "value",
    name,
    note,
  });
  const state = Object.entries(context.state ?? {}).map(([key, held]) =>
    value(`state ${key}`, key, valueText(held)),
  );
  const feedback = (context.feedback ?? []).map(({ severity, field, message }, i) =>
    value(`feedback ${i}`, field ? `${severity} in ${field}` : severity, message),
  );
  const unavailable = (context.unavailable ?? []).map(({ id, reason }, i): Node => {
    const [capability, ...record] = id.split("@");
    return {
      ...value(`unavailable ${i}`, id, reason),
      marks: ["unavailable"],
      target: { capability, record: record.join("@") },
    };
  });
  return [
    ...contentOf("", []),
    ...collections,
    ...group("state", t.state, state),
    ...group("feedback", t.feedback, feedback, context.feedbackTotal),
    ...group("unavailable", t.unavailable, unavailable, context.unavailableTotal),
  ];
}
