/** What this browser keeps between visits. Storage may be full or forbidden, and the table works without it. */

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`warcouncil.table.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`warcouncil.table.${name}`);
    else localStorage.setItem(`warcouncil.table.${name}`, JSON.stringify(value));
  } catch {
    // Nothing is kept.
  }
}
