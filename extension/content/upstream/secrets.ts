import { causeOf, Refusal } from "../../../runtime/failure";
import { type Sensitive, sensitive, Vault } from "../../../runtime/registry/sensitive";
import type { Input } from "../../../runtime/types";
import type { PageRegistry } from "./interface";

/** Leaves sensitive values to the page's registry, which alone knows them. */
export class PageVault extends Vault {
  constructor(private readonly page: () => PageRegistry) {
    super();
  }

  /** Upstream marks a value in a result with the same symbol as we do, and keeps it in the open beside it. */
  override conceal(marked: Sensitive): string {
    const { value, mode } = marked as { value?: unknown; mode?: string };
    const token = mode === "token" ? this.redact(String(value)) : "";
    return /^\{\{p:\w+\}\}$/.test(token) ? token : String(sensitive(value));
  }

  override reveal<T>(input: T): T {
    try {
      return this.page().resolveSensitiveArgs(input as Input) as T;
    } catch (thrown) {
      throw new Refusal("INVALID_ARGS", causeOf(thrown));
    }
  }

  /** The registry does not tell its secrets, so any text may hold one. */
  override get isEmpty(): boolean {
    return false;
  }

  override redact(text: string): string {
    return this.page().redactText(text);
  }
}
