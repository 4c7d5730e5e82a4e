const escaped = (value = "") => String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const layout = (home, title, content) => `<!doctype html>
<html lang="en"><title>${title}</title><base href="${home}"><link rel="icon" href="data:,">
<style>
  body { margin: 24px; font: 15px system-ui, sans-serif }
  table { width: 100%; margin: 16px 0; border-collapse: collapse }
  th, td { padding: 8px; border-bottom: 1px solid #ddd; text-align: left }
  td form { display: inline }
  label { display: block; margin: 12px 0 }
  .alert { margin: 12px 0; padding: 12px; background: #d1e7dd }
  .alert-danger { background: #f8d7da }
  .invalid-feedback { color: #b02a37 }
</style>
<nav><a href="./" data-pling-tool="list" data-pling-desc="Go to the list of requests" data-pling-kind="read">All requests</a></nav>
<h1>${title}</h1>
${content}
<script src="/pling.js" data-app="leave"></script>`;

const row = ({ id, name, kind, from, status, paid }) => `
<tr data-pling-record="${id}" data-pling-label="${escaped(name)}">
  <td>${escaped(name)}</td><td>${escaped(kind)}</td><td data-pling-field="from">${escaped(from)}</td>
  <td data-pling-field="status">${status}</td>
  <td><form method="post" action="requests/${id}/update">
    <input type="checkbox" name="paid" aria-label="Paid" ${paid ? "checked" : ""} onchange="this.form.submit()"
      data-pling-tool="paid" data-pling-desc="Mark leave as paid or unpaid" data-pling-field="paid">
  </form></td>
  <td>
    <form method="post" action="requests/${id}/approve">
      <button data-pling-tool="approve" data-pling-desc="Approve a request">Approve</button>
    </form>
    <form method="post" action="requests/${id}/remind">
      <button data-pling-tool="remind" data-pling-desc="Remind the manager of a request">Remind</button>
    </form>
    <form method="post" action="requests/${id}/withdraw" onsubmit="return confirm('Withdraw this request?')">
      <button data-pling-tool="withdraw" data-pling-desc="Withdraw a request">Withdraw</button>
    </form>
    <a href="requests/${id}/delete" data-pling-tool="delete" data-pling-desc="Go to delete a request" data-pling-kind="read">Delete</a>
  </td>
</tr>`;

export function listPage(home, { rows, total }, { search = "", page = 1 }, flash) {
  const next = escaped(new URLSearchParams({ search, page: Number(page) + 1 }));
  const content = `
${flash ? `<div class="alert alert-${flash.kind}" role="alert">${flash.text}</div>` : ""}
<form action="./">
  <input name="search" aria-label="Name" value="${escaped(search)}"
    data-pling-tool="search_text" data-pling-desc="Enter a name to search for" data-pling-kind="read">
  <button data-pling-tool="search" data-pling-desc="Search" data-pling-kind="read">Search</button>
  <a href="requests/new" data-pling-tool="new_request" data-pling-desc="Go to the form for a new request" data-pling-kind="read">New request</a>
</form>
<table><tr><th>Name<th>Kind<th>From<th>Status<th>Paid<th>Actions</tr>${rows.map(row).join("")}</table>
${page * 5 < total ? `<a href="?${next}" data-pling-tool="next_page" data-pling-desc="Show the next page" data-pling-kind="read">Next</a>` : ""}`;
  return layout(home, "Leave requests", content);
}

export function formPage(home, { name, kind, from, days, paid }, error) {
  const options = ["holiday", "sick", "study"].map(
    (one) => `<option ${one === kind ? "selected" : ""}>${one}</option>`,
  );
  const content = `
<form method="post" action="requests">
  <label>Name <input name="name" required value="${escaped(name)}" data-pling-tool="name" data-pling-desc="Enter the name"></label>
  <label>Kind <select name="kind" data-pling-tool="kind" data-pling-desc="Choose the kind of leave">${options.join("")}</select></label>
  <label>From <input name="from" type="date" required value="${escaped(from)}"
    ${error ? 'class="is-invalid" aria-invalid="true" aria-describedby="from-error"' : ""}
    data-pling-tool="from" data-pling-desc="Enter the first day"></label>
  ${error ? `<p id="from-error" class="invalid-feedback">${error}</p>` : ""}
  <label>Days <input name="days" type="number" min="1" required value="${escaped(days)}"
    data-pling-tool="days" data-pling-desc="Enter the number of days"></label>
  <label><input name="paid" type="checkbox" ${paid ? "checked" : ""}
    data-pling-tool="new_paid" data-pling-desc="Mark the new request as paid or unpaid"> Paid</label>
  <button data-pling-tool="file" data-pling-desc="File the request">File</button>
</form>`;
  return layout(home, "New request", content);
}

export function deletePage(home, { id, name }) {
  const content = `
<form method="post" action="requests/${id}/delete">
  <p>Delete the request of <b data-pling-state="request">${escaped(name)}</b>?</p>
  <button data-pling-tool="confirm_delete" data-pling-desc="Delete this request" data-pling-kind="danger">Yes, delete it</button>
</form>`;
  return layout(home, "Delete a request", content);
}

export const crashPage = (home) =>
  layout(home, "Sorry", "<p>We could not finish that. Please try again later.</p>");
