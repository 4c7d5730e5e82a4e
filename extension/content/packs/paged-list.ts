// A site's next-page link and search box, as a collection. It reads the other pages without showing them.
import type { Pack, PackCollection } from "../../../protocol";
import { PACK_ROW_TOOL } from "../../../protocol/constants.gen";
import type { CollectionOptions, ListPage } from "../../../runtime/types.ts";
import { isSignIn } from "../witness/conventions";
import { type Applied, applyRules, recordOf } from "./matching";
import { holdsAt } from "./patterns";
import { readId, selectIn } from "./reading";

/** The requests of one step look at the same pages several times. */
const KEPT_MS = 2000;
const LOAD_MS = 7000;
const MOST_PAGES = 400;

type ListedRow = ReturnType<typeof recordOf> & { url: string };

interface Sheet extends ListPage<ListedRow> {
  next?: string;
  previous?: string;
}

const withoutHash = (url: string): string => url.replace(/#.*/s, "");

/** A request for a document runs no script, and unlike a parser needs no Trusted Types policy. */
function fetchDocument(url: string): Promise<Document> {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "document", timeout: LOAD_MS });
    request.onloadend = () =>
      request.status === 200 && request.response
        ? resolve(request.response)
        : reject(
            new Error(request.status ? `a page answered with ${request.status}` : "a page did not load"),
          );
    request.open("GET", url);
    request.send();
  });
}

export class PagedList {
  private readonly kept = new Map<string, { sheet: Promise<Sheet>; until: number }>();
  /** Where each row was last seen. */
  private readonly seen = new Map<string, string>();
  private firstShown?: { url: string; ids: string };

  /** `shown` gives the list's rule as it applies to the page itself. */
  constructor(
    private readonly pack: Pack,
    private readonly list: PackCollection,
    private readonly shown: () => Applied,
  ) {}

  options(): CollectionOptions<ListedRow> {
    const searchUrl = (query: string) => this.searchUrl(query);
    return {
      id: this.list.id,
      label: this.list.label,
      fields: (row) => row.fields,
      rowLabel: (row) => row.label as string,
      get applies() {
        return searchUrl("") ? (["query"] as const) : [];
      },
      list: ({ query, cursor }) =>
        cursor ? this.follow(cursor) : query ? this.load(searchUrl(query) as string) : this.first(),
      get: (id) => this.find(id),
      actions: [
        {
          id: PACK_ROW_TOOL,
          desc: "Show the page of the list that has a record",
          kind: "read",
          run: (_, { id, url }) => (this.shownRow(id) ? undefined : location.assign(url)),
        },
      ],
    };
  }

  forget(): void {
    this.kept.clear();
  }

  private shownRow(id: string): ListedRow | undefined {
    return this.read(document, this.shown(), withoutHash(location.href)).rows.find((row) => row.id === id);
  }

  /** The page in view stands for itself, until rows have come or gone in it and so moved those of the other pages. */
  private shownSheet(url: string): Sheet | undefined {
    const sheet = this.read(document, this.shown(), url);
    const ids = sheet.rows.map(({ id }) => id).join("\n");
    if (this.firstShown?.url !== url || !this.firstShown.ids) this.firstShown = { url, ids };
    return ids === this.firstShown.ids || !(sheet.next ?? sheet.previous) ? sheet : undefined;
  }

  private async first(): Promise<Sheet> {
    let sheet = await this.load(location.href);
    for (let count = 0; sheet.previous; count++) {
      if (count >= MOST_PAGES) throw new Error("its first page was not found");
      sheet = await this.follow(sheet.previous);
    }
    return sheet;
  }

  private async find(id: string): Promise<ListedRow | undefined> {
    const rowIn = ({ rows }: Sheet) => rows.find((row) => row.id === id);
    let row = this.shownRow(id);
    const last = this.seen.get(id);
    row ??= last ? rowIn(await this.load(last)) : undefined;
    let sheet = row ? undefined : await this.first();
    for (let count = 0; sheet && count < MOST_PAGES; count++) {
      row = rowIn(sheet);
      sheet = !row && sheet.next ? await this.follow(sheet.next) : undefined;
    }
    return row;
  }

  /** What the search box's form would ask for. */
  private searchUrl(query: string): string | undefined {
    const [box, twin] = (this.list.search ? selectIn(document, this.list.search) : []) as HTMLInputElement[];
    if (!box?.form || !box.name || twin) return undefined;
    // A field named "action" or "method" hides the form's own property.
    const [action, method] = ["action", "method"].map((name) => box.form?.getAttribute(name));
    const url = new URL(action || location.href, document.baseURI);
    const values = new URLSearchParams(new FormData(box.form) as never);
    values.set(box.name, query);
    url.search = values.toString();
    return (method ?? "get").toLowerCase() === "get" && this.mayRead(url) ? url.href : undefined;
  }

  private mayRead(url: URL): boolean {
    return url.origin === location.origin && holdsAt(this.pack.match, url);
  }

  /** A page that the list itself links to has rows. One with none, such as an error's, must not pass for its end. */
  private async follow(link: string): Promise<Sheet> {
    const sheet = await this.load(link);
    if (sheet.rows.length === 0) throw new Error("a page that it links to has no rows");
    return sheet;
  }

  private load(address: string): Promise<Sheet> {
    const url = withoutHash(address);
    const shown = url === withoutHash(location.href) && this.shownSheet(url);
    if (shown) return Promise.resolve(shown);
    for (const [key, { until }] of this.kept) if (until < performance.now()) this.kept.delete(key);
    const kept = this.kept.get(url) ?? { sheet: this.fetch(url), until: performance.now() + KEPT_MS };
    this.kept.set(url, kept);
    return kept.sheet;
  }

  private async fetch(url: string): Promise<Sheet> {
    const root = await fetchDocument(url);
    const at = new URL(root.URL);
    const applied = applyRules(root, this.pack.declare, at).find(({ place }) => place === this.shown().place);
    // A page that asks to sign in has no rows either, and is no empty list.
    if (!applied || !this.mayRead(at) || applied.outer?.found.length === 0 || isSignIn(root.URL))
      throw new Error("a page of it is not the list; the session may have ended");
    return this.read(root, applied, url);
  }

  private read(root: Document, { found }: Applied, url: string): Sheet {
    const rows = found.flatMap(({ row }) => (row ? [{ ...recordOf(row), url }] : []));
    for (const { id } of rows) this.seen.set(id, url);
    const link = (selector?: string): string | undefined => {
      const links = (selector ? selectIn(root, selector) : []).flatMap(
        (one) => one.getAttribute("href") ?? [],
      );
      // A list may have its links above it and below it.
      const [address, other] = new Set(links.map((href) => withoutHash(new URL(href, root.baseURI).href)));
      if (other) throw new Error("the pack needs mending, since its link to a page matches several");
      return address && address !== url && this.mayRead(new URL(address)) ? address : undefined;
    };
    const total = readId(this.list.total, root.documentElement)?.replace(/\D/g, "");
    return {
      rows,
      next: link(this.list.next),
      previous: link(this.list.previous),
      total: total ? Number(total) : undefined,
    };
  }
}
