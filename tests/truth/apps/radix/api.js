export const send = (method, path, values) =>
  fetch(`api/${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(values),
  });

export async function request(method, path, values) {
  const response = await send(method, path, values);
  if (response.status === 204) return undefined;
  const body = await response.json().catch(() => ({ reason: response.statusText }));
  if (!body.ok) throw new Error(body.reason ?? body.error.message);
  return body.data;
}

export const track = (event) =>
  fetch("collect", { method: "POST", keepalive: true, body: JSON.stringify({ event }) });

addEventListener("click", ({ target }) => navigator.sendBeacon("collect", target.tagName), true);
