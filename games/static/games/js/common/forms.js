// What every form does: it is not sent twice or with no connection, and when it is refused it shows
// its first error.

/** After this long a form can be sent again, in case the player stopped the page from loading. */
const BUSY_MS = 30_000;
const WAIT_FOR_SITE_MS = 5000;

/** The form that is being sent because the site has just answered. @type {HTMLFormElement | null} */
let cleared = null;

/** Sends a form if the site answers. Otherwise the page stays, with what was typed, and says why.
 * @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function sendIfReachable(form, button) {
  const probe = `${document.documentElement.dataset.root}service-worker.js`;
  const signal = AbortSignal.timeout(WAIT_FOR_SITE_MS);
  form.querySelector(".unsent")?.remove();
  const response = await fetch(probe, { method: "HEAD", redirect: "manual", signal }).catch(
    () => null,
  );
  form.removeAttribute("aria-busy");
  if (response && response.status < 502) {
    cleared = form;
    form.requestSubmit(button);
    cleared = null;
    return;
  }
  const note = Object.assign(document.createElement("p"), { className: "note error unsent" });
  note.setAttribute("role", "alert");
  note.append(gettext("No connection. Try again when you have one."));
  form.append(note);
  note.scrollIntoView({ block: "center" });
}

// Once a form is on its way, further taps on it do nothing.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // The language switch is on the pages that go on working when a connection fails unnoticed.
  if ((!navigator.onLine || form.matches(".languages")) && form !== cleared) {
    event.preventDefault();
    return void sendIfReachable(form, event.submitter);
  }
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
