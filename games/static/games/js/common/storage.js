// Reads and writes JSON in localStorage. What a browser refuses to store, because it is full or
// blocks the site's data, is held in memory until the page closes.

const PREFIX = "acesup:";
// This is a global, since each bundle has its own copy of this module.
const inMemory = (globalThis.valuesInMemory ??= new Map());
globalThis.addEventListener?.("storage", ({ key }) =>
  inMemory.delete(key?.slice(PREFIX.length) ?? ""),
);

/** @param {string} key @returns {any} */
export function getStored(key) {
  try {
    return JSON.parse(inMemory.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Lists each key that starts with `prefix`, with its value.
 * @param {string} prefix @returns {[string, any][]} */
export const listStored = (prefix) =>
  [...new Set([...storedKeys(), ...inMemory.keys()])]
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => {
      const value = getStored(key);
      return value ? [[key, value]] : [];
    });

/** Stores a value, or removes the key if the value is null.
 * @param {string} key @param {unknown} value */
export function setStored(key, value) {
  inMemory.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) inMemory.set(key, JSON.stringify(value));
  }
}

/** Lists the values under `prefix` that will be lost when the page closes.
 * @param {string} prefix @returns {any[]} */
export const onlyInMemory = (prefix) =>
  [...inMemory.keys()].filter((key) => key.startsWith(prefix)).map(getStored);

/** Returns whether the browser blocks this site's cookies. Chromium's `cookieEnabled` does not say. */
export function blocksCookies() {
  if (document.cookie) return false;
  document.cookie = "probe=1";
  const isBlocked = !document.cookie;
  document.cookie = "probe=; max-age=0";
  return isBlocked;
}

/** Says why the browser cannot store what the server lacks, or returns "" if it can.
 * @param {boolean} isStored */
export function storageWarning(isStored) {
  if (blocksCookies()) {
    return gettext("Nothing can be saved until you allow cookies for this site.");
  }
  if (isStored) return "";
  return gettext(
    "Not saved, and this browser has no room to keep it. Leave this page open until you are back online.",
  );
}

function storedKeys() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
