// A stand-in for upstream Pling's instance: its interface, and as little behaviour as that needs. As upstream's,
// its registry enforces nothing, and learns what is in view from an IntersectionObserver.
const isSensitive = (value) => value?.[Symbol.for("pling.sensitive")] === true;
export const sensitive = (value, mode) => ({ [Symbol.for("pling.sensitive")]: true, value, mode });

export function createInstance() {
  const [bindings, rows, states, tokens, listeners] = [new Map(), new Map(), new Map(), new Map(), new Set()];
  const shown = new WeakSet();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) shown[isIntersecting ? "add" : "delete"](target);
  });
  function keep(map, key, value) {
    const tell = () => [...listeners].map((listener) => listener());
    map.set(key, value);
    tell();
    return () => map.delete(key) && tell();
  }
  function conceal(_key, value) {
    if (!isSensitive(value)) return value;
    if (!tokens.has(value.value)) tokens.set(value.value, `{{p:${String(tokens.size).padStart(7, "k")}}}`);
    return tokens.get(value.value);
  }

  function snapshot({ recordOffset = 0, recordLimit = 30 } = {}) {
    const [actions, offscreenRecordActions, unavailable] = [[], [], []];
    for (const [id, binding] of bindings) {
      const { description, kind = "write", confirm, params, modelVisible, handoff } = binding.descriptor;
      if (modelVisible === false) continue;
      const { available, reason } = binding.isAvailable();
      const approval = kind === "danger" || confirm === "always" ? "ask-always" : confirm ? "ask" : "none";
      const action = { id, description, kind, approval, handoff, flowSteps: binding.steps?.length };
      const { summary, playbook, successHint } = binding.descriptor;
      Object.assign(action, { summary, playbook, successHint });
      action.params = binding.resolveParams?.() ?? params ?? { type: "object", properties: {} };
      if (!available) unavailable.push({ id, description, reason });
      else (binding.isVisible?.() === false ? offscreenRecordActions : actions).push(action);
    }
    const isActive = !document.querySelector("dialog[open]");
    const all = isActive ? [...rows] : [];
    const records = all.slice(recordOffset, recordOffset + recordLimit).map(([id, read]) => {
      return { id, scope: "tasks", fields: JSON.parse(JSON.stringify(read(), conceal)) };
    });
    const [total, visible] = [actions.length + offscreenRecordActions.length, actions.length];
    return {
      page: { path: location.pathname },
      actions,
      offscreenRecordActions,
      records,
      recordsTotal: rows.size,
      recordIds: all.map(([id]) => id),
      recordIdsTotal: all.length,
      scopes: [
        { id: "tasks", depth: 1, active: isActive, total, visible, hasMore: visible < total, explore: [] },
      ],
      state: Object.fromEntries([...states].map(([key, read]) => [key, read()])),
      feedback: [],
      feedbackTotal: 0,
      unavailable: unavailable.slice(0, 1),
      unavailableTotal: unavailable.length,
    };
  }

  const registry = {
    snapshot,
    get: (id) => bindings.get(id),
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    redactText: (text) => [...tokens].reduce((rest, [secret, token]) => rest.replaceAll(secret, token), text),
    resolveSensitiveArgs: (args) =>
      JSON.parse(
        JSON.stringify(args).replace(/\{\{p:\w+\}\}/g, (wanted) => {
          const [secret] = [...tokens].find(([, token]) => token === wanted) ?? [];
          if (!secret) throw new Error(`Unknown token ${wanted}`);
          return secret;
        }),
      ),
  };

  const action = (descriptor, binding) =>
    keep(bindings, descriptor.id, { descriptor, isAvailable: () => ({ available: true }), ...binding });

  function tool(element, descriptor) {
    observer.observe(element);
    return action(descriptor, {
      isAvailable: () => ({ available: !element.disabled, reason: "The button is disabled." }),
      isVisible: () => shown.has(element),
      reveal: () => element.scrollIntoView({ block: "center" }),
      run: async () => element.click(),
    });
  }

  return {
    registry,
    action,
    tool,
    record: (id, read) => keep(rows, id, read),
    state: (key, read) => keep(states, key, read),
    get agent() {
      window.agentWasRead = true;
      return { apiKey: "the site's own key" };
    },
  };
}
