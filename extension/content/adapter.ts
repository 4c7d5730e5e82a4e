// The life of a surface that the extension puts over a page of another kind.
import { readDetail } from "../../protocol";
import { Channel } from "../../runtime/surface/channel";
import { type Backend, Surface } from "../../runtime/surface/surface";

export class Adapter {
  private readonly stopping = new AbortController();
  /** Aborts when the adapter has left the page for good. */
  readonly signal = this.stopping.signal;
  private readonly surface: Surface;
  private readonly channel: Channel;
  private isAnnounced = false;

  constructor(instance: string, backend: Backend, features: string[] = []) {
    const { signal } = this;
    this.surface = new Surface(backend);
    this.channel = new Channel(this.surface, {
      instance,
      signal,
      isDefault: false,
      announcement: () =>
        this.isAnnounced ? { confirms: "client", features: ["cancel", ...features] } : undefined,
    });
    // A copy from before the extension was reloaded would run every action a second time.
    this.channel.send("detach");
    const detach = (event: Event) => readDetail(event)?.instance === instance && this.stop();
    document.addEventListener("pling:detach", detach, { signal });
  }

  announce(): void {
    this.isAnnounced = !this.signal.aborted;
    this.channel.announce();
  }

  changed(): void {
    this.channel.changed();
  }

  withdraw(): void {
    if (this.isAnnounced) this.channel.send("withdraw");
    this.isAnnounced = false;
  }

  stop(): void {
    this.stopping.abort();
    this.surface.cancelAll();
    this.withdraw();
  }
}
