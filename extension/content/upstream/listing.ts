import type { PageRecord } from "../../../protocol";
import { fold } from "../../../runtime/registry/fold";
import type { Risk } from "../../../runtime/registry/risk";
import { readHandoff } from "./handoff";
import type { Binding, FlowStep, Handoff, ListedAction, PageRegistry, PageSnapshot } from "./interface";

/** Only upstream's own executor can run it: what it would resume is kept there. */
const RESUME_FLOW = "pling_resume_flow";

/** One action of a capability. */
export interface Member extends ListedAction {
  record?: string;
  offscreen: boolean;
}

/** Every write asks, whatever the page says, and a word that we do not know counts as the strictest. */
function declaredRisk({ kind = "write", approval = "none" }: Pick<ListedAction, "kind" | "approval">): Risk {
  const level = kind === "read" ? 0 : kind === "write" ? 1 : 2;
  return { kind: level, approval: Math.max(level, approval === "none" ? 0 : approval === "ask" ? 1 : 2) };
}

const strictest = (risks: Risk[]): Risk =>
  risks.reduce((a, b) => ({ kind: Math.max(a.kind, b.kind), approval: Math.max(a.approval, b.approval) }));

/** A fresh snapshot of the page's registry, with its rows' actions folded. It must not be kept across a wait. */
export class Listing {
  readonly snapshot: PageSnapshot;
  /** All of them, since reading a record is also how the registry learns its sensitive values. */
  readonly records: Map<string, PageRecord>;
  readonly actions = new Map<string, Member>();
  readonly families = new Map<string, Member[]>();

  constructor(readonly registry: PageRegistry) {
    this.snapshot = registry.snapshot({ recordLimit: Number.MAX_SAFE_INTEGER });
    const { actions, offscreenRecordActions = [], records = [] } = this.snapshot;
    this.records = new Map(
      records.map(({ id, label, fields = {}, scope }, index) => [
        id,
        { id, label, fields, scope, position: index + 1 },
      ]),
    );
    for (const action of actions) this.actions.set(action.id, { ...action, offscreen: false });
    for (const action of offscreenRecordActions) this.actions.set(action.id, { ...action, offscreen: true });
    this.actions.delete(RESUME_FLOW);
    for (const member of this.actions.values()) this.file(member);
  }

  split(id: string): { capability: string; record?: string } {
    return fold(id, undefined, (record) => this.records.has(record));
  }

  /** The strictest risk among some actions and their steps. */
  riskOf(actions: ListedAction[], seen = new Set<string>()): Risk {
    return strictest(
      actions.map((action) => {
        const steps = seen.has(action.id) ? [] : (this.registry.get(action.id)?.steps ?? []);
        seen.add(action.id);
        return strictest([declaredRisk(action), ...steps.map((step) => this.riskOfStep(step, seen))]);
      }),
    );
  }

  /** What the person must do in an action, or in one of its steps. */
  handoffOf(action: ListedAction, seen = new Set<string>()): Handoff | undefined {
    const own = readHandoff(action.handoff, action.description);
    if (own || seen.has(action.id)) return own;
    seen.add(action.id);
    const steps = (this.registry.get(action.id)?.steps ?? []).flatMap((step) => this.actionsOf(step));
    return steps.map((step) => this.handoffOf(step, seen)).find(Boolean);
  }

  /** The listed actions that a step's id can come to name, once its slots are filled. */
  private actionsOf({ action: id }: FlowStep): Member[] {
    const [fixed = "", ...slots] = id.split("{{");
    return [...this.actions.values()].filter((one) =>
      slots.length > 0 ? one.id.startsWith(fixed) : one.id === id,
    );
  }

  /** A step that is not on the page yet is taken to write. If it proves stricter, it is not run. */
  private riskOfStep(step: FlowStep, seen: Set<string>): Risk {
    const listed = this.actionsOf(step);
    if (listed.length > 0) return this.riskOf(listed, seen);
    const { kind, confirm }: Binding["descriptor"] = this.registry.get(step.action)?.descriptor ?? {};
    return declaredRisk({ kind, approval: confirm === "always" ? confirm : confirm ? "ask" : "none" });
  }

  private file(member: Member): void {
    const { capability, record } = this.split(member.id);
    // A row's action keeps its whole id where folding would take another action's name, or its own input's.
    const folds = !this.actions.has(capability) && !Object.hasOwn(member.params?.properties ?? {}, "record");
    if (folds) member.record = record;
    const id = folds ? capability : member.id;
    const family = this.families.get(id) ?? [];
    this.families.set(id, family);
    family.push(member);
  }
}
