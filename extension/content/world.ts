/** What the extension's scripts in one document share. The page cannot see it. */
export const world = globalThis as {
  plingsideIsLive?: () => boolean;
  /** Whether the page has announced a surface itself, and not through one of our adapters. */
  plingsideHasOwnSurface?: () => boolean;
  plingsideAsksForPacks?: () => boolean;
  /** The last navigation that an action started. */
  plingsideNavigation?: NavigateEvent;
};
