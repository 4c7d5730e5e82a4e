const typed =
  (type) =>
  (body, status = 200) => ({ status, headers: { "content-type": `${type}; charset=utf-8` }, body });

export const html = typed("text/html");
export const json = (value, status) => typed("application/json")(JSON.stringify(value), status);
export const empty = (status) => ({ status, headers: {} });
export const redirect = (location) => ({ status: 303, headers: { location } });

/** An app's bundle, which the browser may keep from one scenario to the next. */
export function asset(path, body) {
  const reply = typed(path.endsWith(".css") ? "text/css" : "text/javascript")(body);
  return { ...reply, headers: { ...reply.headers, "cache-control": "max-age=3600" } };
}

/** The page of a single-page app. */
export const shell = (name, title) =>
  html(`<!doctype html><html lang="en"><title>${title}</title><link rel="icon" href="data:,">
    <link rel="stylesheet" href="/assets/${name}/main.css">
    <div id="app"></div><script type="module" src="/assets/${name}/main.js"></script>`);
