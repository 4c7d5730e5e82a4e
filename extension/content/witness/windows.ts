// Notices what an action sends to another tab or frame, where its answer cannot be seen.
import type { Activity } from "../../../protocol";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";

export interface Elsewhere extends Pick<Activity, "tab"> {
  hasPosted?: boolean;
}

function placeOf(target: string): "here" | "frame" | "tab" {
  const name = target || document.querySelector<HTMLBaseElement>("base[target]")?.target || "_self";
  if (name === window.name || /^_self$/i.test(name)) return "here";
  if (/^_(top|parent)$/i.test(name)) return window.parent === window ? "here" : "frame";
  return document.querySelector(`iframe[name="${CSS.escape(name)}"]`) ? "frame" : "tab";
}

/** Gives the way to ask what went elsewhere. `isOwn` says whether the running code is the action's. */
export function watchWindows(signal: AbortSignal, isOwn: () => boolean): () => Elsewhere {
  const seen: Elsewhere = {};
  /** The page may still prevent these, so they are read later. */
  const attempts: [event: Event, follow: () => void][] = [];

  function go(target: string, method = "get"): void {
    const place = placeOf(target);
    if (place === "tab") seen.tab = "opened";
    if (place !== "here" && method.toLowerCase() === "post") seen.hasPosted = true;
  }

  // A control named "target" or "method" hides the form's property of that name.
  function submit(form: Element, button?: Element | null): void {
    const read = (name: string) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    if (read("method").toLowerCase() !== "dialog") go(read("target"), read("method"));
  }

  function hearClick(event: Event): void {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link?.href && !link.hasAttribute("download") && isOwn())
      attempts.push([event, () => go(link.target)]);
  }

  function hearSubmit(event: SubmitEvent): void {
    if (isOwn()) attempts.push([event, () => submit(event.target as Element, event.submitter)]);
  }

  const open: Wrapper = (call, args) => {
    const opened = call(...args);
    const [, target, features] = args;
    if (!isOwn() || placeOf(String(target || "_blank")) !== "tab") return opened;
    // Without an opener, the browser gives nothing whether or not it opened the tab.
    seen.tab = opened || /noopener|noreferrer/i.test(features) ? "opened" : "blocked";
    return opened;
  };
  const submitDirectly: Wrapper = (call, args, form) => {
    if (isOwn()) submit(form);
    return call(...args);
  };
  wrap(window, "open", open, signal);
  wrap(HTMLFormElement.prototype, "submit", submitDirectly, signal);
  addEventListener("click", hearClick, { signal, capture: true });
  addEventListener("submit", hearSubmit, { signal, capture: true });

  return () => {
    for (const [event, follow] of attempts.splice(0)) if (!event.defaultPrevented) follow();
    return seen;
  };
}
