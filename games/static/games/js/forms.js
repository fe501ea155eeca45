// Keeps a form from being sent twice: once it is on its way, further taps on it do nothing.

/** After this long a form can be sent again, in case the player stopped the page from loading. */
const BUSY_MS = 30_000;

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, BUSY_MS);
  // The Back button can bring this page back exactly as it was left.
  addEventListener("pagehide", release, { once: true });
});
