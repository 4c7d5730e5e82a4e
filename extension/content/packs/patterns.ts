// A pack's patterns run in time that is linear in their text, so that none can hang a page.
import { RE2JS } from "re2js";

const LONGEST_TEXT = 2000;
const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  if (!compiled.has(pattern)) compiled.set(pattern, RE2JS.compile(pattern));
  return compiled.get(pattern) as RE2JS;
}

/** The pattern's first group, or else its match. */
export function cut(text: string, pattern: string): string | undefined {
  const matcher = compile(pattern).matcher(text.slice(0, LONGEST_TEXT));
  return (matcher.find() && matcher.group(Math.min(matcher.groupCount(), 1))) || undefined;
}

/** In any letter case. `*` stands for any text and, where `hasNumbers` is set, `#` for a number. */
export function fits(glob: string, text: string, hasNumbers = false): boolean {
  if (!/[*#]/.test(glob)) return glob.toLowerCase() === text.toLowerCase();
  const part = (one: string) => (one === "*" ? ".*" : one === "#" && hasNumbers ? "\\d+" : RE2JS.quote(one));
  return compile(
    `(?is)${glob
      .split(/([*#])/)
      .map(part)
      .join("")}`,
  ).matches(text.slice(0, LONGEST_TEXT));
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Judges paths as the policy's match patterns do. With none, it holds everywhere. */
export function holdsAt(
  paths: string[] | undefined,
  { pathname, search }: Pick<URL, "pathname" | "search">,
): boolean {
  const path = decoded(pathname);
  const holds = (wanted: string) =>
    wanted === `${path}/*` || fits(wanted, path, true) || fits(wanted, path + decoded(search || "?"), true);
  return paths?.map(decoded).some(holds) ?? true;
}
