// What the person has ticked so far. It outlasts its screen, so that they can try the pack and teach further pages.
import { signal } from "@preact/signals";
import type { ChosenFile, ListedPack, Pack, PackRule } from "../../protocol";
import { ProblemError } from "../../protocol/problem";
import { readChosen } from "../files";
import type { PanelState } from "../panel/state";
import { adopt, identityOf, merged, type Proposal, propose, rulesOf, widened } from "./proposals";
import { words } from "./words";

export class Lesson {
  /** Rises with each edit, since the proposals are changed in place. */
  readonly edits = signal(0);
  /** Those of the page in view. */
  proposals: Proposal[] = [];
  name = "";
  /** The pack as it stood before this page. */
  private earlier?: Pack;
  private draft?: Pack;
  /** The saved pack that it adds to. */
  private saved?: ListedPack;
  /** The lessons of other sites, which the person may come back to. */
  private readonly parked = new Map<string, { earlier: Pack; saved?: ListedPack; name: string }>();

  constructor(private readonly app: PanelState) {}

  get elsewhere(): number {
    return this.draft
      ? merged(this.earlier, this.draft, this.proposals).declare.length - rulesOf(this.proposals).length
      : 0;
  }

  get isEmpty(): boolean {
    return this.elsewhere + rulesOf(this.proposals).length === 0;
  }

  edit(change: () => void): void {
    change();
    this.edits.value++;
  }

  /** Drafts a tab's page. What was ticked on another page of the site stays. */
  async look(tab: number): Promise<void> {
    const { host, isTryingPack } = this.app;
    const { draft } = await host.call("pack/teach", { tab, draft: true });
    if (!draft) return;
    const [was, site] = [this.draft?.match[0], draft.match[0] as string];
    if (was) {
      const earlier = merged(this.earlier, this.draft as Pack, this.proposals);
      this.parked.set(was, { earlier, saved: this.saved, name: this.name });
    }
    if (was !== site && isTryingPack.value) await this.stopTrying();
    const begun = this.parked.get(site) ?? (await this.begin(site, draft.name));
    [this.earlier, this.saved, this.name] = [begun.earlier, begun.saved, begun.name];
    const proposals = draft.declare.map((rule) => propose(rule));
    const [proposed, pages] = [
      draft.declare.map(identityOf),
      draft.declare.flatMap(({ match }) => match ?? []),
    ];
    const isOfThisPage = (rule: PackRule) =>
      proposed.includes(identityOf(rule)) || rule.match?.some((one) => pages.includes(one));
    adopt(proposals, this.earlier?.declare.filter(isOfThisPage) ?? []);
    this.edit(() => ([this.draft, this.proposals] = [draft, proposals]));
  }

  async improve(): Promise<void> {
    const rules = await this.app.host.call("pack/describe", rulesOf(this.proposals));
    this.edit(() => adopt(this.proposals, rules));
  }

  async try(): Promise<void> {
    await this.app.host.call("pack/try", [await this.file()]);
    this.app.isTryingPack.value = true;
  }

  async save(): Promise<void> {
    const { host } = this.app;
    await this.stopTrying();
    const own = await this.own();
    const namesake = own.find(({ name }) => name.toLowerCase() === this.name.trim().toLowerCase());
    const base = own.find(({ hash }) => hash === this.saved?.hash);
    if (namesake && namesake !== base)
      throw new ProblemError({ code: "usage", message: words.teach.taken, hint: words.teach.rechoose });
    await host.call("pack/add", { file: await this.file() });
    if (base && !namesake) await host.call("pack/remove", { name: base.name });
    await this.end();
  }

  async end(): Promise<void> {
    await this.stopTrying();
    this.parked.delete(this.draft?.match[0] as string);
    [this.draft, this.earlier, this.proposals] = [undefined, undefined, []];
  }

  private async stopTrying(): Promise<void> {
    await this.app.host.call("pack/try", []);
    this.app.isTryingPack.value = false;
  }

  private async own(): Promise<ListedPack[]> {
    return (await this.app.host.call("pack/list", {})).filter(({ managed, shipped }) => !managed && !shipped);
  }

  private async begin(site: string, usualName: string) {
    const isOfSite = (pattern: string) => pattern.startsWith(site.slice(0, -1));
    const saved = (await this.own()).find(({ pack }) => pack?.match.some(isOfSite));
    return { saved, earlier: saved?.pack && widened(saved.pack, site), name: saved?.name ?? usualName };
  }

  private file(): Promise<ChosenFile> {
    const pack = { ...merged(this.earlier, this.draft as Pack, this.proposals), name: this.name.trim() };
    return readChosen(new File([`${JSON.stringify(pack, null, 2)}\n`], `${pack.name}.pack.json`));
  }
}

const lessons = new WeakMap<PanelState, Lesson>();

export function lessonOf(app: PanelState): Lesson {
  if (!lessons.has(app)) lessons.set(app, new Lesson(app));
  return lessons.get(app) as Lesson;
}
