// Declarations that the runtime or the gate could not use.

import type { Fault, Severity, Snapshot } from "../../../../protocol";
import { phrase } from "../../../../protocol/phrase";
import type { Facts, Found } from "./rule";

const KINDS: [code: RegExp, rule: string, severity: Severity, fix: string][] = [
  [
    /^DUPLICATE_/,
    "duplicate-id",
    "error",
    "Give each its own id. If it repeats in rows, declare a record on each row; if in two places, a region around each.",
  ],
  [
    /^ACTION_WITHOUT_RECORD$/,
    "action-without-record",
    "error",
    "Declare a record with that id on the row: data-pling-record, v-record or useRecord.",
  ],
  [
    /^INVALID_SCHEMA$/,
    "invalid-schema",
    "error",
    "Make params a list of named params, or a valid JSON Schema of an object.",
  ],
  [
    /^PACK_NEEDS_MENDING$/,
    "pack-needs-mending",
    "error",
    "Correct the pack's rule, or teach the page again.",
  ],
  [/^MISSING_ID$/, "unstable-id", "warning", "Give it the id that your data has for it."],
  [
    /^(VALUE_TOO_LARGE|CYCLIC_VALUE)$/,
    "fields-truncated",
    "warning",
    "Declare only the few flat fields that an agent needs.",
  ],
  [/^/, "bad-declaration", "warning", "Correct the declaration. The rest of the page works without it."],
];

type Worded = Omit<Fault, "message"> & Pick<Found, "message">;

/** What another runtime leaves unsaid shows in its snapshot. */
function* unreported({ capabilities, context }: Snapshot): Iterable<Worded> {
  const lists = { capabilities, regions: context.regions, records: context.records };
  for (const [name, list] of Object.entries(lists)) {
    for (const [id, alike] of Map.groupBy<string, { id: string }>(list, (one) => one.id)) {
      if (alike.length > 1)
        yield { code: "DUPLICATE_ID", id, message: phrase('Two {0} have the id "{1}".', name, id) };
    }
  }
  const ids = [...context.recordIds, ...context.records.map(({ id }) => id)];
  for (const { id, record } of capabilities) {
    const isLoose =
      id.includes("@") &&
      !record &&
      context.recordsTotal <= ids.length &&
      !ids.some((row) => id.endsWith(row));
    if (isLoose || (record && context.recordsTotal === 0)) {
      yield { code: "ACTION_WITHOUT_RECORD", id, message: "There is no record with that id." };
    }
  }
}

export function* faults({ snapshot, badSchemas, declared }: Facts): Iterable<Found> {
  const reported = snapshot.context.faults ?? [];
  const isReported = ({ code, id }: Worded): boolean =>
    reported.some((had) => had.code === code && (had.id === id || code === "ACTION_WITHOUT_RECORD"));
  const schemas = Object.entries(badSchemas).map(([id, cause]) => ({
    code: "INVALID_SCHEMA",
    id,
    message: phrase('The schema of "{0}" is wrong: {1}.', id, cause),
  }));
  for (const { code, id, message } of [
    ...reported,
    ...[...unreported(snapshot), ...schemas].filter((one) => !isReported(one)),
  ]) {
    const [, rule, severity, fix] = KINDS.find(([pattern]) => pattern.test(code)) as (typeof KINDS)[number];
    const [element] = [
      ...declared.faults.filter((one) => one.fault === code && one.id === id).map((one) => one.element),
      ...declared.elementsOf({ capability: id }),
      ...declared.elementsOf({ record: id }),
    ];
    yield {
      rule,
      severity,
      fix,
      element,
      message:
        id && typeof message === "string" && !message.includes(id)
          ? phrase('"{0}": {1}', id, phrase(message))
          : message,
    };
  }
}
