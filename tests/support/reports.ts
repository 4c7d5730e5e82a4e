/** A page of 451 actions, nearly all of them buttons that are out of view. */
export const reports = `<title>Reports</title><script src="/pling.js"></script><body><script>
  let last = 0;
  pling.state("last", () => last);
  for (let n = 1; n <= 450; n++) {
    const button = document.body.appendChild(document.createElement("p")).appendChild(document.createElement("button"));
    Object.assign(button, { textContent: n, onclick: () => { last = n; } });
    pling.tool(button, { id: "report_" + n, desc: "Run report " + n });
  }
  pling.action({ id: "print", desc: "Print", run: (input) => input, params: { type: "object", required: ["copies"],
    properties: { copies: { type: "integer" }, both: { type: "boolean" }, tray: { type: "string" } } } });
</script>`;
