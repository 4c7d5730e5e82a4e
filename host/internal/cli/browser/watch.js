// Runs before a page's own scripts, to tell whether the page is still rendering or about to ask for more.
(() => {
  const { setTimeout, clearTimeout, requestIdleCallback } = window;
  const due = new Map();
  let isWatching = true;

  window.setTimeout = new Proxy(setTimeout, {
    apply(target, self, args) {
      const id = Reflect.apply(target, self, args);
      if (isWatching) due.set(id, performance.now() + (Number(args[1]) || 0));
      return id;
    },
  });
  window.clearTimeout = new Proxy(clearTimeout, {
    apply(target, self, args) {
      due.delete(args[0]);
      return Reflect.apply(target, self, args);
    },
  });

  window[Symbol.for("plingside.watch")] = {
    /** Looks on for `lookMs`. Timers count if they are due within `horizonMs`. */
    async isBusy(lookMs, horizonMs) {
      const start = performance.now();
      let hasChanged = false;
      const observer = new MutationObserver(() => {
        hasChanged = true;
      });
      observer.observe(document, { childList: true, subtree: true });
      await new Promise((resolve) => setTimeout(resolve, lookMs));
      // A framework may render in slices, and touch the document only after the last.
      const { didTimeout } = await new Promise((resolve) =>
        requestIdleCallback(resolve, { timeout: lookMs }),
      );
      observer.disconnect();
      return hasChanged || didTimeout || [...due.values()].some((at) => at > start && at < start + horizonMs);
    },
    stop() {
      isWatching = false;
      due.clear();
    },
  };
})();
