// The parts of a snapshot that say where the page is and what state it is in.
import type { PageIdentity } from "../../protocol/index.ts";
import { markupValue } from "../adapters/markup.ts";
import * as LIMIT from "../limits.ts";
import type { Scene } from "./scene.ts";

/** Addresses carry credentials that nobody declared, such as an OAuth code or a signed link's signature. */
const CREDENTIAL =
  /token|secret|passw|pwd|auth(?!or)|session|jwt|signature|credential|(^|[_-]|api)(key|code|sig|sid|otp)$/i;

export function pageIdentity({ reader, registry }: Scene): PageIdentity {
  const route = reader.attempt("page", () => {
    const { name, params } = registry.options.page?.() ?? {};
    return {
      name: reader.optional(name),
      params: params && (reader.copy(params, LIMIT.FIELDS, "page") as PageIdentity["params"]),
    };
  });
  const query = Array.from(new URLSearchParams(location.search))
    .slice(0, LIMIT.FIELDS.keys)
    .map(([key, value]) => [
      reader.text(key, LIMIT.LABEL),
      CREDENTIAL.test(key) ? "[hidden]" : reader.text(value, LIMIT.FIELDS.text),
    ]);
  const hash = location.hash.replace(/([^#?&=]+)=[^&]*/g, (pair, key) =>
    CREDENTIAL.test(key) ? `${key}=[hidden]` : pair,
  );
  return {
    path: reader.text(location.pathname, LIMIT.DESCRIPTION),
    title: reader.optional(document.title),
    ...route,
    query: query.length > 0 ? Object.fromEntries(query) : undefined,
    hash: reader.optional(hash),
  };
}

export function readState({ reader, registry, catalog }: Scene): Record<string, unknown> {
  const state = new Map<string, unknown>();
  const add = (key: string, source: unknown) => {
    if (state.has(key)) return reader.fault("DUPLICATE_STATE_KEY", key, `Two states have the key "${key}".`);
    if (state.size >= LIMIT.STATE_KEYS) return reader.fault("TOO_MANY", key, "A page has at most 50 states.");
    const value = reader.attempt(key, () => (typeof source === "function" ? source() : source));
    state.set(key, reader.copy(value, LIMIT.STATE, key));
  };
  for (const element of catalog.stateElements) {
    add(reader.text(element.getAttribute("data-pling-state"), LIMIT.ID), markupValue(element));
  }
  for (const { key, value } of registry.states) add(reader.text(key, LIMIT.ID), value);
  return Object.fromEntries(state);
}
