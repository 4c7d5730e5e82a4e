// What a page that is built on upstream Pling shows in its DOM.

export const hasSigns = (): boolean =>
  document.querySelector("style#pling-presence-style,[data-pling-scope],[data-pling-ui]") !== null;

/** Any content but "on" opts out, so that a misspelt refusal still holds. */
export const hasOptedOut = (): boolean =>
  document.querySelector('meta[name="pling-attach" i]:not([content="on" i])') !== null;
