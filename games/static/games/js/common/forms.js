// What every form does: it is not sent twice, and when it is refused it shows its first error.

/** After this long a form can be sent again, in case the player stopped the page from loading. */
const BUSY_MS = 30_000;

// Once a form is on its way, further taps on it do nothing.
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

/** Unfolds the page's errors, and moves the focus to the first one, or to the field that has it. */
function showFirstError() {
  const errors = document.querySelectorAll('.problem[role="alert"], .error[role="alert"]');
  const shown = [...errors].filter((error) => error.textContent && !error.closest("[hidden]"));
  for (const fold of document.querySelectorAll("details")) {
    if (shown.some((error) => fold.contains(error))) fold.open = true;
  }
  const [first] = shown;
  if (!(first instanceof HTMLElement)) return;
  // The browser would otherwise ask to send the refused form again when Back leads here.
  history.replaceState(history.state, "", location.href);
  const field = first.id && document.querySelector(`[aria-describedby~="${first.id}"]`);
  const control = field && (field.querySelector("input") ?? field);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  if (document.activeElement !== control) {
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
  first.scrollIntoView({ block: "center" });
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", showFirstError);
else showFirstError();

// The browser cannot point at a field that it refuses while that field is folded away.
addEventListener(
  "invalid",
  ({ target }) => {
    const fold = /** @type {HTMLElement} */ (target).closest("details");
    if (fold) fold.open = true;
  },
  { capture: true },
);

// A file that is too large is not sent, since the site or a proxy would refuse the whole form.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.maxSize)) return;
  const { maxSize, tooLarge = "" } = target.dataset;
  target.setCustomValidity((target.files?.[0]?.size ?? 0) > Number(maxSize) ? tooLarge : "");
  // The file is dropped, so that moves can still be pasted instead.
  if (target.reportValidity()) return;
  target.value = "";
  target.form?.addEventListener("input", () => target.setCustomValidity(""), { once: true });
});
