// What the person has ticked so far. It outlasts its screen, so that they can try the pack and teach further pages.
import { signal } from "@preact/signals";
import type { ChosenFile, Pack, PackRule } from "../../protocol";
import { readChosen } from "../files";
import type { AssistantState } from "../state";
import { adopt, identityOf, merged, type Proposal, propose, rulesOf } from "./proposals";

export class Lesson {
  /** Rises with each edit, since the proposals are changed in place. */
  readonly edits = signal(0);
  /** Those of the page in view. */
  proposals: Proposal[] = [];
  name = "";
  /** The pack as it stood before this page. */
  private earlier?: Pack;
  private draft?: Pack;
  private own: Pack[] = [];

  constructor(private readonly app: AssistantState) {}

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
    if (this.draft?.match[0] === draft.match[0]) this.earlier = merged(this.earlier, draft, this.proposals);
    else {
      if (isTryingPack.value) await this.end();
      const listed = await host.call("pack/list", {});
      this.own = listed.flatMap(({ pack, managed, shipped }) => (pack && !managed && !shipped ? [pack] : []));
      this.earlier = this.own.find(({ match }) => match.includes(draft.match[0] as string));
      this.name = this.earlier?.name ?? draft.name;
    }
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
    await this.app.host.call("pack/add", { file: await this.file() });
    await this.end();
  }

  async end(): Promise<void> {
    await this.app.host.call("pack/try", []);
    this.app.isTryingPack.value = false;
    [this.draft, this.earlier, this.proposals] = [undefined, undefined, []];
  }

  private file(): Promise<ChosenFile> {
    const [name, made] = [this.name.trim(), merged(this.earlier, this.draft as Pack, this.proposals)];
    // Under the name of another of their packs it adds to that, which is then not lost.
    const other = this.own.find(
      (one) => one.name.toLowerCase() === name.toLowerCase() && one.name !== this.earlier?.name,
    );
    const pack = other
      ? merged(
          other,
          made,
          made.declare.map((rule) => propose(rule, true)),
        )
      : made;
    return readChosen(new File([`${JSON.stringify({ ...pack, name }, null, 2)}\n`], `${name}.pack.json`));
  }
}

const lessons = new WeakMap<AssistantState, Lesson>();

export function lessonOf(app: AssistantState): Lesson {
  if (!lessons.has(app)) lessons.set(app, new Lesson(app));
  return lessons.get(app) as Lesson;
}
