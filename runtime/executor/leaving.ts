/** Notices that the page has started to load another document, early enough to answer before it goes. */
export function watchLeaving(signal: AbortSignal): AbortSignal {
  const leaving = new AbortController();
  // A mailto: or tel: link fires beforeunload too, and then the document stays.
  let staysHere = false;
  const onClick = (event: Event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    staysHere = /^(?!http|file|javascript)./.test(link?.protocol ?? "");
  };
  addEventListener("click", onClick, { signal, capture: true });
  addEventListener("beforeunload", () => staysHere || leaving.abort(), { signal });
  return leaving.signal;
}
