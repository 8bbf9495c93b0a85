/**
 * Carries some fields of an object over a reload of this tab.
 * @template {object} T
 * @param {string} name @param {T} object @param {(keyof T & string)[]} fields
 */
export function remember(name, object, fields) {
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(name, JSON.stringify(object, fields)));
    Object.assign(object, JSON.parse(storage.getItem(name) ?? "{}"));
  } catch {
    // A browser may refuse storage, and then the page starts afresh.
  }
}
