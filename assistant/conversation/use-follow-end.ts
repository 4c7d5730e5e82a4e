import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 40;

/**
 * Keeps a scroller at its end as its content grows, unless the person has scrolled up to read. A new
 * `urgent` value, such as a question's seq, brings them back to the end.
 */
export function useFollowEnd(urgent: string | undefined): RefObject<HTMLElement | null> {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || urgent === undefined) return;
    let following = true;
    let lastTop = element.scrollTop;
    const onScroll = (): void => {
      const nearEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
      following = nearEnd || (following && element.scrollTop >= lastTop);
      lastTop = element.scrollTop;
    };
    const sizes = new ResizeObserver(() => {
      if (following) element.scrollTop = element.scrollHeight;
      // Content that shrinks also moves the top, and that is not the person scrolling up.
      lastTop = element.scrollTop;
    });
    for (const watched of [element, ...element.children]) sizes.observe(watched);
    element.addEventListener("scroll", onScroll);
    return () => {
      sizes.disconnect();
      element.removeEventListener("scroll", onScroll);
    };
  }, [urgent]);
  return scroller;
}
