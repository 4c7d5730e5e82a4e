// The rows of one scenario.
const PAGE_SIZE = 5;

/** `actions` gives the fields that each of the app's own verbs sets. */
export function createTable({ rows: seed, actions = {}, defaults = {} }) {
  const rows = structuredClone(seed);
  const find = (id) => rows.find((row) => row.id === id);
  let created = 0;

  function list({ search, page, size = PAGE_SIZE }) {
    const words = (search ?? "").toLowerCase();
    const found = rows.filter(({ name }) => name.toLowerCase().includes(words));
    const first = (Number(page ?? 1) - 1) * size;
    return { rows: found.slice(first, first + Number(size)), total: found.length };
  }

  /** Gives the row as it is afterwards. */
  function apply({ verb, row: id, values }) {
    if (verb === "create") {
      rows.unshift({ id: `new${++created}`, ...defaults, ...values });
      return rows[0];
    }
    const row = find(id);
    if (!row) return undefined;
    if (verb === "delete") return rows.splice(rows.indexOf(row), 1)[0];
    return Object.assign(row, actions[verb], values);
  }
  return { find, list, apply };
}

/** Makes a row for each name. `fieldsOf` gets a row's number, from 1. */
export const seedRows = (prefix, names, fieldsOf) =>
  names.split(", ").map((name, index) => ({ id: `${prefix}${index + 1}`, name, ...fieldsOf(index + 1) }));

/** Makes `count` rows. Each name is a word from either list, and no two are the same. */
export function seedMany(prefix, [firsts, seconds], count, fieldsOf) {
  const [left, right] = [firsts.split(" "), seconds.split(" ")];
  const names = left.flatMap((first) => right.map((second) => `${first} ${second}`));
  return seedRows(prefix, names.slice(0, count).join(", "), fieldsOf);
}
