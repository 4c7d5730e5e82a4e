export const COMPOSER = "composer";
export const HEADING = "heading";

/** Finds elements inside one assistant, which may be in a shadow root. */
export class Focus {
  readonly root: { current: HTMLDivElement | null } = { current: null };

  readonly elementById = (id: string): HTMLElement | null | undefined =>
    this.root.current?.querySelector<HTMLElement>(`#${id}`);

  readonly focusHeading = (): void => this.elementById(HEADING)?.focus();
  readonly focusComposer = (): void => this.elementById(COMPOSER)?.focus();
}
