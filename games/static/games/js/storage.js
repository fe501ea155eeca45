// localStorage, which a browser may refuse: the game must work without it.

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`acesup:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`acesup:${key}`);
    else localStorage.setItem(`acesup:${key}`, JSON.stringify(value));
  } catch {
    // Nothing is kept across a reload, and play goes on.
  }
}
