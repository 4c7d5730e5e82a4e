// A client of the page binding, as docs/binding.md specifies it. It runs in the page, before its scripts.
export function installClient() {
  const waiting = new Map();
  const send = (name, detail) =>
    document.dispatchEvent(new CustomEvent(`pling:${name}`, { detail: JSON.stringify(detail) }));
  let count = 0;
  const announcements = [];
  const announced = new Promise((resolve) => {
    document.addEventListener("pling:announce", ({ detail }) =>
      resolve(announcements.push(JSON.parse(detail))),
    );
  });
  document.addEventListener("pling:response", ({ detail }) => {
    const { response } = JSON.parse(detail);
    window.onResponse?.(detail);
    waiting.get(response.id)?.(response);
    waiting.delete(response.id);
  });
  const ask = async (request, terms = {}) => {
    await announced;
    const envelope = { protocol: "pling.surface/0.1", id: `r${++count}`, ...request };
    return new Promise((resolve) => {
      waiting.set(envelope.id, resolve);
      send("request", { instance: announcements[0].instance, request: envelope, ...terms });
    });
  };
  window.client = { announcements, announced, send, ask };
}
