/**
 * A page that implements only the binding, with no code of ours: no instance, no features, and the page's
 * own confirmation. `change` is script that runs before it announces, and may alter `page`.
 */
export const barePage = (change = "") => `<title>Counter</title><output>0</output><script>
  const protocol = "pling.surface/0.1";
  const emit = (name, detail) => document.dispatchEvent(new CustomEvent("pling:" + name, { detail: JSON.stringify(detail) }));
  const page = (window.page = {
    count: 0, invokes: [], requests: [], records: [], announcement: { protocol },
    capabilities: [{ id: "count.up", description: "Add to the count", effect: "write",
      inputSchema: { type: "object", properties: { by: { type: "integer", minimum: 1 } }, required: ["by"] } }],
    describe: ({ offset = 0, limit = 30 } = {}) => ({ capabilities: page.capabilities, context: {
      records: page.records.slice(offset, offset + limit), recordsTotal: page.records.length, state: { count: page.count } } }),
    invoke: ({ input }) => ({ count: (document.querySelector("output").value = page.count += input.by ?? 1) }),
  });
  ${change}
  document.addEventListener("pling:request", async (event) => {
    const detail = JSON.parse(event.detail), { request } = detail;
    page.requests.push(request);
    if (request.method === "invoke") page.invokes.push(detail);
    const result = await (request.method === "describe" ? page.describe(request.input) : page.invoke(request));
    emit("response", { response: { protocol, id: request.id, ok: true, result } });
  });
  document.addEventListener("pling:discover", () => emit("announce", page.announcement));
  emit("announce", page.announcement);
</script>`;
