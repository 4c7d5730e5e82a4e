// A pack holds in the frames of its page too, where they are of the same origin.
import { selectIn } from "./reading";

/** Nothing, for a window of another origin. */
function documentOf(view: Window | null | undefined): Document | undefined {
  try {
    return view?.document;
  } catch {
    return undefined;
  }
}

/** A frame that its page has written goes by that page's address. */
export function addressOf(view: Window): URL {
  const isWritten = view.location.protocol === "about:" && view !== view.parent && documentOf(view.parent);
  return isWritten ? addressOf(view.parent) : new URL(view.location.href);
}

export const topAddress = (): URL | undefined => (documentOf(top) ? addressOf(top as Window) : undefined);

export function isInFrames(selector: string, view: Window = window): boolean {
  return Array.from({ length: view.length }, (_, index) => view[index] as Window).some((frame) => {
    const root = documentOf(frame);
    return root && (selectIn(root, selector).length > 0 || isInFrames(selector, frame));
  });
}
