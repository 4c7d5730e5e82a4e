// One pack in one document: the usual runtime, which announces itself while the pack applies.
import type { AppliedPack, Snapshot } from "../../../protocol";
import { PACK_INSTANCE } from "../../../protocol/constants.gen";
import { BadRequest } from "../../../runtime/failure.ts";
import { backendOf } from "../../../runtime/surface/backend.ts";
import { bind } from "../../../runtime/surface/binding.ts";
import { type Backend, Surface } from "../../../runtime/surface/surface.ts";
import { addressOf, topAddress } from "./frames";
import { holdsAt } from "./patterns";
import { PackRegistry } from "./registry";

/** How soon a frame that has nothing of the pack is looked at again, once it has changed. */
const LOOK_AGAIN_MS = 500;

export class PackInstance {
  private readonly registry: PackRegistry;
  private readonly surface: Surface;
  private readonly announce: () => void;
  private readonly ended = new AbortController();
  private readonly instance: string;

  constructor(
    private readonly applied: AppliedPack,
    private readonly isWelcome: () => boolean,
  ) {
    const registry = new PackRegistry(applied);
    [this.registry, this.instance] = [registry, PACK_INSTANCE + applied.hash];
    this.surface = new Surface(this.backend());
    this.announce = bind(this.surface, registry, {
      instance: this.instance,
      isDefault: false,
      signal: this.ended.signal,
      noteOn: (detail, element) => ({ rule: registry.read().ruleOf({ ...detail }, element) }),
    });
    registry.onStale = () => registry.options.surface || setTimeout(() => this.review(), LOOK_AGAIN_MS);
    // The binding waits for a first declaration.
    registry.invalidate();
  }

  /** Announces or withdraws, and says whether the pack applies. */
  review(): boolean {
    const { registry } = this;
    const isMeant = [addressOf(window), topAddress()].some(
      (at) => at && holdsAt(this.applied.pack.match, at),
    );
    const mayApply =
      !this.ended.signal.aborted && document.readyState !== "loading" && isMeant && this.isWelcome();
    const applies = mayApply && (window === parent || registry.options.surface || !registry.read().isEmpty);
    if (applies === registry.options.surface) return applies;
    registry.options.surface = applies;
    if (applies) this.announce();
    else {
      this.surface.cancelAll();
      registry.clear();
      const detail = JSON.stringify({ instance: this.instance });
      document.dispatchEvent(new CustomEvent("pling:withdraw", { detail }));
    }
    return applies;
  }

  stop(): void {
    this.ended.abort();
    this.review();
    this.registry.clear();
  }

  private backend(): Backend {
    const { registry } = this;
    const usual = backendOf(registry);
    const begin = (): void => {
      if (!this.review())
        throw new BadRequest("CAPABILITY_NOT_EXPOSED", "The pack no longer applies to this page.");
      registry.read();
    };
    return {
      ...usual,
      describe: async (input) => {
        begin();
        return this.complete(await usual.describe(input), input.record !== undefined);
      },
      async invoke(call) {
        begin();
        registry.input = call.input;
        try {
          return await usual.invoke(call);
        } finally {
          registry.input = undefined;
          registry.forgetPages();
        }
      },
    };
  }

  private complete(snapshot: Snapshot, isByIds: boolean): Snapshot {
    const { context } = snapshot;
    const { rowById } = this.registry.catalog();
    for (const record of isByIds ? context.records : [])
      record.elsewhere = !rowById.has(record.id) || undefined;
    const faults = [...this.registry.read().faults(), ...(context.faults ?? [])];
    context.faults = faults.length > 0 ? faults : undefined;
    return snapshot;
  }
}
