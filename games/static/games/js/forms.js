// Shows that a form is on its way. The server is what makes a second tap harmless.

/** After this long the page may have been stopped, or the answer was a download. */
const BUSY_MS = 8000;

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const rest = () => form.removeAttribute("aria-busy");
  setTimeout(rest, BUSY_MS);
  addEventListener("pagehide", rest, { once: true });
});
