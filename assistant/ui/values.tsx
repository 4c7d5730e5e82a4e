import type { JSX } from "preact";
import { t } from "../words";

// Controls other than tab and newline, and characters that hide or reorder text. Joiners stay, for emoji.
const invisible = /(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}]/gu;

/** Spells out what would be invisible, so that the person sees exactly what a page would get. */
export const visible = (text: string): string =>
  text.replace(
    invisible,
    (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}›`,
  );

export function valueText(value: unknown): string {
  if (value === "") return t.values.empty;
  return visible(typeof value === "string" ? value : JSON.stringify(value ?? null));
}

/** Lists an object's keys and values in full. */
export function Values({ of }: { of: Record<string, unknown> | undefined }): JSX.Element | null {
  const pairs = Object.entries(of ?? {});
  if (pairs.length === 0) return null;
  return (
    <dl class="values">
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{visible(name)}</dt>
          <dd>{valueText(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
