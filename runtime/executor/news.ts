import type { Feedback } from "../../protocol/index.ts";
import { contains } from "../dom/tree.ts";
import * as LIMIT from "../limits.ts";
import { elementOf } from "../surface/feedback.ts";
import type { Observation } from "./changes.ts";

const saysSame = (a: Feedback, b: Feedback) => a.message === b.message && a.field === b.field;

/** Picks out the feedback that answers an action, from all that a page shows. */
export class News {
  #before: Feedback[];
  #target?: Element;
  /** Messages that were shown while the action ran, and may have gone again. */
  #passing: Feedback[] = [];

  constructor({ feedback, control }: Observation) {
    this.#before = feedback;
    this.#target = control?.element;
  }

  notePassing(shown: Feedback[]): void {
    const isKept = (item: Feedback) =>
      !item.field && item.severity !== "info" && !this.#passing.some((had) => saysSame(had, item));
    if (this.#passing.length < LIMIT.FEEDBACK) this.#passing.push(...this.among(shown).filter(isKept));
  }

  /** With `isOnlyAnswer`, nothing else came of the action, so a message that the page gives again counts too. */
  among(shown: Feedback[], isOnlyAnswer = false): Feedback[] {
    const news = shown.filter((item) => this.#isNew(item) || (isOnlyAnswer && this.#isGivenAgain(item)));
    const gone = this.#passing.filter((item) => !news.some((other) => saysSame(item, other)));
    return [...news, ...gone].slice(0, LIMIT.FEEDBACK);
  }

  /** Whether an item is about another field than the one that was set, such as the one that lost the focus. */
  isOfOtherField(item: Feedback): boolean {
    const [field, target] = [item.field && elementOf.get(item), this.#target];
    return Boolean(field && target && !contains(target, field) && !contains(field, target));
  }

  #isNew(item: Feedback): boolean {
    const old = this.#before.find((had) => saysSame(had, item));
    const [was, is] = [old && elementOf.get(old), elementOf.get(item)];
    // A second toast with the words of the first.
    return !old || (!item.field && was !== is && was?.isConnected === true);
  }

  #isGivenAgain(item: Feedback): boolean {
    const element = elementOf.get(item);
    if (item.field)
      return Boolean(element && this.#target?.closest("form,dialog,[role=dialog]")?.contains(element));
    return !this.#before.some((had) => elementOf.get(had) === element);
  }
}
