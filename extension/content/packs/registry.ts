// The runtime's registry, with a pack as the source of its declarations.
import type { AppliedPack } from "../../../protocol";
import type { Catalog } from "../../../runtime/registry/model.ts";
import { Registry } from "../../../runtime/registry/registry.ts";
import type { Input } from "../../../runtime/types.ts";
import { Declarations } from "./declarations";
import type { Applied } from "./matching";
import { PagedList } from "./paged-list";
import { STEP_MARK } from "./tools";

/** A selector can depend on any of these. */
const WATCHED = { childList: true, subtree: true, attributes: true, characterData: true };

/** Two packs that took each other's marks for changes would read the page in turn for ever. */
const isThePages = ({ attributeName }: MutationRecord): boolean =>
  !/^data-pling-(ignore|sensitive|severity)$/.test(attributeName ?? "");

/** It reads the page only when a request needs it, and stops watching at the first change. */
export class PackRegistry extends Registry {
  /** The input of the call that is running. */
  input?: Input;
  onStale?: () => void;
  private declarations?: Declarations;
  private readAt?: string;
  private paged?: { place: string; list: PagedList; undo: () => void };
  private readonly observer = new MutationObserver((changes) => changes.some(isThePages) && this.expire());

  constructor(private readonly applied: AppliedPack) {
    super({ app: applied.name, expose: ({ id }) => !id.includes(STEP_MARK), surface: false });
  }

  override catalog(thorough = false): Catalog {
    // No observer reports a change in a shadow root or a frame.
    this.read(thorough);
    return super.catalog(thorough);
  }

  read(afresh = false): Declarations {
    const isFresh = !this.observer.takeRecords().some(isThePages) && this.readAt === location.href && !afresh;
    if (this.declarations && isFresh) return this.declarations;
    const { pack, managed } = this.applied;
    this.declarations?.undo();
    this.declarations = new Declarations(pack, this, { asks: !managed, input: () => this.input });
    this.readAt = location.href;
    this.followList(
      this.declarations.all.find(({ rule, outer }) => rule.collection && outer?.found.length !== 0),
    );
    this.observer.observe(document, WATCHED);
    this.observer.takeRecords();
    return this.declarations;
  }

  /** What was read of the list's other pages may have changed. */
  forgetPages(): void {
    this.paged?.list.forget();
  }

  /** Leaves the page as it was. */
  clear(): void {
    this.observer.disconnect();
    this.declarations?.undo();
    this.declarations = undefined;
    this.followList(undefined);
    this.forget();
  }

  private expire(): void {
    this.observer.disconnect();
    this.readAt = undefined;
    this.invalidate();
    this.onStale?.();
  }

  private followList(applied: Applied | undefined): void {
    if (this.paged?.place === applied?.place) return;
    this.paged?.undo();
    this.paged = undefined;
    if (!applied?.rule.collection) return;
    const { place } = applied;
    const shown = () => this.read().all.find((one) => one.place === place) ?? { ...applied, found: [] };
    const list = new PagedList(this.applied.pack, applied.rule.collection, shown);
    this.paged = { place, list, undo: this.collection(list.options()) };
  }
}
