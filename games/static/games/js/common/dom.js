// Small helpers for the DOM.

/** Returns an element that the template is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {Element} parent @param {string} selector */
export const within = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} tag @param {string} className @param {string} [text] */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Marks a button as usable or not. Unlike `disabled`, this lets it keep the focus.
 * @param {Element | null} button @param {boolean} usable */
export const setUsable = (button, usable) => button?.setAttribute("aria-disabled", String(!usable));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const wantsMotion = () => !reducedMotion.matches;

/** Reads the JSON that the server put in the page for its script. */
export const readSetup = () => JSON.parse(byId("setup").textContent ?? "");

/** Sets an element's text only if it differs, so that screen readers do not repeat it.
 * @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {number} x @param {number} y */
export function contains(element, x, y) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** @param {() => void} act */
export const afterPaint = (act) => requestAnimationFrame(() => requestAnimationFrame(act));
