// Teaching's hands in a page. The worker loads it only when the person asks to teach the site.
import type { PackRule, Teaching } from "../../../protocol";
import { elementAt } from "../../../runtime/dom/tree.ts";
import { selectIn } from "../packs/reading";
import { Drawing } from "../probe/drawing";
import { startPicking } from "../probe/picking";
import { hasOptedOut, hasSigns } from "../signs";
import { draftRules, pickedRule } from "./draft";

// A panel that was closed says no goodbye.
const LEASE_MS = 3000;

/** One document's answer. */
export interface Lesson {
  rules?: PackRule[];
  picked?: PackRule[];
  isUnwelcome?: boolean;
}

export type TeachWorld = { plingsideTeach?: (teaching: Teaching) => Lesson };

function pressedBy(rule: PackRule, parents: ParentNode[]): Element[] {
  const own = parents.flatMap((parent) => selectIn(parent, rule.select));
  const buttons = own.flatMap((one) => rule.click?.flatMap(({ select }) => selectIn(one, select)) ?? []);
  return buttons.length > 0 ? buttons : own;
}

function elementsOf(rule: PackRule, parents: ParentNode[] = [document]): Element[] {
  const own = parents.flatMap((parent) => selectIn(parent, rule.select));
  return [...pressedBy(rule, parents), ...(rule.declare ?? []).flatMap((inner) => elementsOf(inner, own))];
}

function markedBy(path: PackRule[]): Element[] {
  const last = path.at(-1);
  const inside = (parents: ParentNode[], { select }: PackRule) =>
    parents.flatMap((one) => selectIn(one, select));
  return last ? pressedBy(last, path.slice(0, -1).reduce(inside, [document])) : [];
}

class Teacher {
  private drawing?: Drawing;
  private stopPicking?: () => void;
  private hovered?: Element | null;
  private picked?: PackRule[];
  private lease = 0;
  private frame = 0;

  answer({ draft, shown = [], marked = [], picking }: Partial<Teaching>): Lesson {
    if (hasOptedOut() || hasSigns()) return { isUnwelcome: true };
    if (draft) return { rules: document.body ? draftRules() : [] };
    const picked = picking ? this.picked : undefined;
    this.picked = undefined;
    if (picking && !picked) this.stopPicking ??= this.pick();
    else this.endPicking();
    clearTimeout(this.lease);
    cancelAnimationFrame(this.frame);
    if (shown.length + marked.length > 0 || this.stopPicking) {
      this.draw(
        shown.flatMap((rule) => elementsOf(rule)),
        markedBy(marked),
      );
      this.lease = setTimeout(() => this.answer({}), LEASE_MS) as never;
    } else {
      this.drawing?.remove();
      this.drawing = undefined;
    }
    return { picked };
  }

  private draw(shown: Element[], marked: Element[]): void {
    this.drawing ??= new Drawing();
    this.drawing.clear();
    this.drawing.propose(shown);
    this.drawing.highlight(this.hovered ? [this.hovered] : marked, "");
    this.frame = requestAnimationFrame(() => this.draw(shown, marked));
  }

  private pick(): () => void {
    const hover = ({ clientX, clientY }: MouseEvent): void => {
      this.hovered = elementAt(clientX, clientY);
    };
    return startPicking(hover, (at) => {
      const hit = at && elementAt(at.clientX, at.clientY);
      this.picked = [(hit && pickedRule(hit)) ?? []].flat();
      this.endPicking();
    });
  }

  private endPicking(): void {
    this.stopPicking?.();
    this.stopPicking = this.hovered = undefined;
  }
}

const teacher = new Teacher();
(globalThis as TeachWorld).plingsideTeach ??= (teaching) => teacher.answer(teaching);
