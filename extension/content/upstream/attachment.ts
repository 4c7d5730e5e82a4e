import { BadRequest } from "../../../runtime/failure";
import { Adapter } from "../adapter";
import { describe } from "./describe";
import { execute } from "./execute";
import type { PageRegistry } from "./interface";
import { Listing } from "./listing";
import { PageVault } from "./secrets";

/** One of the page's instances, announced as a page of its own. */
export class Attachment {
  readonly adapter: Adapter;
  /** Whether its registry is still on the page. */
  isLive = false;
  private unsubscribe?: () => void;
  private isChangeDue = false;

  /** `review` looks at the page again, and may give this attachment another registry, or none. */
  constructor(
    instance: string,
    public registry: PageRegistry,
    private readonly review: () => void,
  ) {
    const vault = new PageVault(() => this.registry);
    this.adapter = new Adapter(
      instance,
      {
        describe: (input) => describe(input, new Listing(this.current())),
        invoke: (call) => execute(call, this.current(), vault),
        vault,
      },
      ["witness"],
    );
    this.adapter.signal.addEventListener("abort", () => this.release());
  }

  take(registry: PageRegistry): void {
    this.unsubscribe?.();
    this.registry = registry;
    this.unsubscribe = registry.onChange(() => this.hearChange());
    this.isLive = true;
    this.adapter.announce();
  }

  release(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
    this.isLive = false;
    this.adapter.withdraw();
  }

  private current(): PageRegistry {
    this.review();
    if (!this.isLive)
      throw new BadRequest("CAPABILITY_NOT_EXPOSED", "The page can no longer be connected to.");
    return this.registry;
  }

  /** The registry reports each row of a render on its own. */
  private hearChange(): void {
    if (this.isChangeDue) return;
    this.isChangeDue = true;
    queueMicrotask(() => {
      this.isChangeDue = false;
      this.adapter.changed();
    });
  }
}
