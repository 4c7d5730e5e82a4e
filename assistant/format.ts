import type { PackRef, RecordRef, Step } from "../protocol";
import { language } from "./ui/language";
import { visible } from "./ui/values";
import { t } from "./words";
import { worded } from "./words/message";

export const formatNumber = (count: number): string => count.toLocaleString(language.value);

const inUnits = (amount: number, unit: string, maximumFractionDigits: number): string =>
  amount.toLocaleString(language.value, {
    style: "unit",
    unit,
    unitDisplay: "narrow",
    maximumFractionDigits,
  });

export function formatDuration(ms: number, decimals = 1): string {
  if (ms < 1000) return inUnits(ms, "millisecond", 0);
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return inUnits(ms / 1000, "second", decimals);
  return `${inUnits(Math.floor(seconds / 60), "minute", 0)} ${inUnits(seconds % 60, "second", 0)}`;
}

export const formatBytes = (bytes: number): string =>
  bytes < 1e9 ? inUnits(bytes / 1e6, "megabyte", 0) : inUnits(bytes / 1e9, "gigabyte", 1);

/** The time for today, and the date for any other day. */
export function formatMoment(unixMs: number): string {
  const moment = new Date(unixMs);
  const today = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(language.value, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

/** An origin for a passing mention. A question shows the whole origin. */
export const siteName = (origin: string): string => origin.replace(/^https?:\/\//, "");

/** An address without its site, which is named beside it. */
export const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*\/?$|^\w+:\/\/[^/]*/, "");

export const recordName = (record: Pick<RecordRef, "id" | "label">): string =>
  visible(record.label || record.id);

/** A capability's description, whose {record} stands for a row's text. */
export function actionName({
  description,
  capability,
  record,
}: Pick<Step, "description" | "capability" | "record">): string {
  return visible(worded(description) || capability || "").replaceAll("{record}", () =>
    record ? recordName(record) : "…",
  );
}

export const shortHash = ({ hash }: PackRef): string => hash.slice(0, 8);

export const packName = (pack: PackRef): string => `${t.packs.one} ${visible(pack.name)} ${shortHash(pack)}`;
