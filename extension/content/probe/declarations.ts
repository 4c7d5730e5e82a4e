// Which element holds which declaration, as a runtime with the feature "inspect" tells it.
import { readDetail, type Target } from "../../../protocol";

const MOST_DECLARATIONS = 150_000;
const MOST_CHARACTERS = 300;
const MOST_NAMES = 100;

/** A fault, or else an action, a record or a region: the first of those whose id it has. */
export interface Declaration {
  /** Absent for a function tool. */
  element?: Element;
  /** A fault's code, and the id that the snapshot gives it. */
  fault?: string;
  id?: string;
  capability?: string;
  record?: string;
  /** The nearest region, or the region itself. */
  region?: string;
  /** Why an action is unavailable. */
  reason?: string;
  /** The names of an action's options, its `confirm` if that is a text, and the slots of its steps. */
  options?: string[];
  confirm?: string;
  slots?: string[];
  /** The rule of a site pack that made it. */
  rule?: string;
}

export type Having<Key extends keyof Declaration> = Declaration & Required<Pick<Declaration, Key>>;

export class Declarations {
  regions: Having<"region" | "element">[] = [];
  rows: Having<"record" | "element">[] = [];
  actions: Having<"capability">[] = [];
  faults: Having<"fault">[] = [];
  /** The elements of the actions that the page keeps from agents. */
  withheld: Element[] = [];

  /** A runtime answers while the question is being dispatched. One without the feature says nothing. */
  constructor(instance: string | undefined) {
    let count = 0;
    const hear = (event: Event): void => {
      const detail = readDetail(event);
      if (!detail || detail.instance !== instance || ++count > MOST_DECLARATIONS) return;
      const text = (key: string): string | undefined => {
        const value = detail[key];
        return typeof value === "string" && value ? value.slice(0, MOST_CHARACTERS) : undefined;
      };
      const names = (key: string): string[] =>
        [detail[key] ?? []]
          .flat()
          .slice(0, MOST_NAMES)
          .map((name) => String(name).slice(0, MOST_CHARACTERS));
      const [target] = event.composedPath();
      this.add({
        element: target instanceof Element ? target : undefined,
        fault: text("code"),
        id: text("id"),
        capability: text("capability"),
        record: text("record"),
        region: text("scope"),
        reason: text("reason"),
        options: names("options"),
        confirm: text("confirm"),
        slots: names("slots"),
        rule: text("rule"),
      });
    };
    addEventListener("pling:declared", hear, true);
    document.dispatchEvent(new CustomEvent("pling:inspect", { detail: JSON.stringify({ instance }) }));
    removeEventListener("pling:declared", hear, true);
  }

  private add(declaration: Declaration): void {
    const { element, fault, capability, record, region } = declaration;
    if (fault) this.faults.push({ ...declaration, fault });
    else if (capability) this.actions.push({ ...declaration, capability });
    else if (element && record) this.rows.push({ ...declaration, element, record });
    else if (element && region) this.regions.push({ ...declaration, element, region });
    else if (element) this.withheld.push(element);
  }

  /** The elements that a target stands for: a capability alone is all its rows' controls. */
  elementsOf({ capability, record, region }: Target): Element[] {
    let found: Declaration[] = this.regions.filter((one) => one.region === region);
    if (capability) {
      found = this.actions.filter(
        (one) => one.capability === capability && (!record || one.record === record),
      );
    } else if (record) found = this.rows.filter((one) => one.record === record);
    return found.flatMap(({ element }) => element ?? []);
  }

  /** What each element declares. An action counts before a record, and that before a region. */
  byElement(): Map<Element | undefined, Target> {
    const all: Declaration[] = [...this.regions, ...this.rows, ...this.actions];
    return new Map(
      all.map(({ element, capability, record, region }) => [element, { capability, record, region }]),
    );
  }
}
