// The page's own text, in which an action that is not on the page yet may still be seen to be declared.

const MOST_SCRIPTS = 300;
const FETCH_MS = 3000;

const scripts = new Map<string, Promise<string>>();

function read(address: string): Promise<string> {
  const text =
    scripts.get(address) ??
    fetch(address, { cache: "force-cache", signal: AbortSignal.timeout(FETCH_MS) })
      .then((response) => response.text())
      .catch(() => "");
  scripts.set(address, text);
  return text;
}

/** The document with its templates, and the scripts that it has loaded from its own origin. */
export function readSource(): Promise<string[]> {
  const loaded = (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
    .filter(({ initiatorType, name }) => initiatorType === "script" || /\.m?js$/.test(name))
    .map(({ name }) => name);
  const addresses = [...new Set([...Array.from(document.scripts, ({ src }) => src), ...loaded])]
    .filter((address) => address.startsWith(`${location.origin}/`))
    .slice(0, MOST_SCRIPTS);
  return Promise.all([document.documentElement.outerHTML, ...addresses.map(read)]);
}

/** Whether a text gives a tool this id, as an option or as an attribute. With `isPrefix`, the id may go on. */
export function declares(source: string[], id: string, isPrefix: boolean): boolean {
  const literal = id.replace(/[^\p{L}\p{N}_-]/gu, (letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`);
  const declaration = new RegExp(
    `(\\bid["']?\\s*:|[Tt]ool["']?\\s*[:=,])\\s*\\\\?["'\`]?${literal}${isPrefix ? "" : "(?![\\w.-])"}`,
    "u",
  );
  return source.some((text) => declaration.test(text));
}
