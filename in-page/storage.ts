// A browser may refuse a page its storage. The assistant then works as before, and forgets at each load.

type Area = "sessionStorage" | "localStorage";

export function stored<Value>(key: string, area: Area = "sessionStorage"): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(`plingside.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/** With no value, it removes the key. */
export function store(key: string, value?: unknown, area: Area = "sessionStorage"): void {
  try {
    if (value === undefined) window[area].removeItem(`plingside.${key}`);
    else window[area].setItem(`plingside.${key}`, JSON.stringify(value));
  } catch {}
}

/** Reads what the last document of this tab left for the next. A copy of the tab then finds nothing. */
export function take<Value>(key: string): Value | undefined {
  const value = stored<Value>(key);
  store(key);
  return value;
}
