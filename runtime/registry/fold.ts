export interface Folded {
  capability: string;
  record?: string;
}

const isSeparator = (letter: string | undefined) => letter === "@" || letter === ":";

/**
 * Splits an action's id into its capability and its record. The enclosing record's id is tried first, so
 * "@" and ":" may occur in it; then any record that exists. Inside a row, a bare id belongs to that row.
 */
export function fold(id: string, enclosing: string | undefined, exists: (record: string) => boolean): Folded {
  if (enclosing !== undefined) {
    const at = id.length - enclosing.length - 1;
    if (at > 0 && isSeparator(id[at]) && id.endsWith(enclosing)) {
      return { capability: id.slice(0, at), record: enclosing };
    }
  }
  for (let at = id.length - 2; at > 0; at--) {
    if (isSeparator(id[at]) && exists(id.slice(at + 1))) {
      return { capability: id.slice(0, at), record: id.slice(at + 1) };
    }
  }
  return id.includes("@") ? { capability: id } : { capability: id, record: enclosing };
}

/** A letter that continues a word. Scripts written without spaces have none. */
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]/u;

/** Replaces a row's own text in a description, so that one description serves every row. */
export function generalize(description: string, rowTexts: readonly string[]): string {
  for (const text of rowTexts) {
    // The last place: in "Delete Delete", the row's text is the object and not the verb.
    const at = text ? description.lastIndexOf(text) : -1;
    const [before, after] = [description.slice(0, at), description.slice(at + text.length)];
    if (at < 0 || !(before + after) || WORD.test(before.slice(-1)) || WORD.test(after.slice(0, 1))) continue;
    return `${before}{record}${after}`;
  }
  return description;
}

/** Makes an id from a description. */
export const slug = (description: string): string =>
  (
    description
      .replace("{record}", "")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["action"]
  )
    .join("_")
    .slice(0, 48);
