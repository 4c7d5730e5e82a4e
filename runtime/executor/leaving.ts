/** Notices that the page has started to load another document, early enough to answer before it goes. */
export function watchLeaving(signal: AbortSignal): { begun: Promise<void>; hasBegun(): boolean } {
  let hasBegun = false;
  let staysHere = false;
  const begun = new Promise<void>((resolve) => {
    const begin = () => {
      hasBegun = true;
      resolve();
    };
    // A mailto: or tel: link fires beforeunload too, and then the document stays.
    const onClick = (event: Event) => {
      const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
      staysHere = link !== undefined && /^(?!https?:|file:|javascript:)./.test(link.protocol);
    };
    // A form's navigation starts in a later task, which may come after the page looks settled.
    const onSubmit = (event: SubmitEvent) => {
      const setting = (name: string) =>
        event.submitter?.getAttribute(`form${name}`) ?? (event.target as Element).getAttribute(name) ?? "";
      if (setting("method").toLowerCase() === "dialog" || !/^(_self)?$/.test(setting("target"))) return;
      queueMicrotask(() => event.defaultPrevented || begin());
    };
    addEventListener("click", onClick, { signal, capture: true });
    addEventListener("submit", onSubmit, { signal });
    addEventListener("beforeunload", () => staysHere || begin(), { signal });
    addEventListener("pagehide", begin, { signal });
  });
  return { begun, hasBegun: () => hasBegun };
}
