// The inspector's hands in a page. The worker loads it only when the inspector or `plingside check` asks.
import type { Probe, Probed } from "../../../protocol";
import { Checker, checkSilentDocument } from "./check";
import { Declarations } from "./declarations";
import { layoutOf } from "./layout";
import { Pointer } from "./pointer";

// A runtime says when declarations come and go, but not when one becomes unavailable, so it is asked again.
const LONGEST_KEPT_MS = 3000;

/** One runtime of this document. */
class Subject {
  private known?: { declarations: Declarations; until: number };
  private readonly pointer = new Pointer(() => this.declarations());
  private readonly checker = new Checker(() => new Declarations(this.instance));

  constructor(private readonly instance: string | undefined) {
    document.addEventListener("pling:changed", () => {
      this.known = undefined;
    });
  }

  private declarations(): Declarations {
    if (!this.known || performance.now() > this.known.until) {
      const started = performance.now();
      const declarations = new Declarations(this.instance);
      // A short list is asked every time; a long one only as often as the page can afford.
      this.known = {
        declarations,
        until: started + Math.min(40 * (performance.now() - started), LONGEST_KEPT_MS),
      };
    }
    return this.known.declarations;
  }

  async answer({ layout, check, pointing }: Probe): Promise<Probed> {
    if (check) return { checked: await this.checker.check(check) };
    if (layout) return { layout: layoutOf(this.declarations()) };
    return { picked: this.pointer.follow(pointing ?? {}) };
  }
}

export type ProbeWorld = { plingsideProbe?: (probe: Probe, instance: string) => Promise<Probed> };

const subjects = new Map<string, Subject>();

(globalThis as ProbeWorld).plingsideProbe ??= async (probe, instance) => {
  if (!probe.page) return { checked: checkSilentDocument() };
  const subject = subjects.get(instance) ?? new Subject(instance || undefined);
  subjects.set(instance, subject);
  return subject.answer(probe);
};
