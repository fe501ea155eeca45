// Reads and writes JSON in localStorage. A browser may refuse access, and play must then go on.

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`acesup:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Lists each key that starts with `prefix`, with its value.
 * @param {string} prefix @returns {[string, any][]} */
export function recallAll(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`acesup:${prefix}`))
      .map((key) => key.slice("acesup:".length))
      .flatMap((key) => {
        const value = recall(key);
        return value ? [[key, value]] : [];
      });
  } catch {
    return [];
  }
}

/** Stores a value, or removes the key if the value is null.
 * @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`acesup:${key}`);
    else localStorage.setItem(`acesup:${key}`, JSON.stringify(value));
  } catch {
    // Nothing is kept across a reload, and play goes on.
  }
}
