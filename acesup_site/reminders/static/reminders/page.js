// The reminder page: subscribes this browser to push messages, and sends that with the form.

import { hasPush } from "./offer.js";

/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 20_000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("reminder"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));

/** Shows one of the page's problems, and hides the others. @param {string | null} name */
function showProblem(name) {
  for (const note of document.querySelectorAll("[data-problem]"))
    note.toggleAttribute("hidden", note.getAttribute("data-problem") !== name);
}

function whyNoPush() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`, which is true on the home screen.
  const isAppleTab = "standalone" in navigator && !navigator.standalone;
  return isAppleTab && navigator.maxTouchPoints ? "not-installed" : "unsupported";
}

async function subscribe() {
  await navigator.serviceWorker.register(form.dataset.worker ?? "");
  const { pushManager } = await navigator.serviceWorker.ready;
  // A subscription that the site does not hold may be dead, or bound to an earlier key.
  if (!("isHere" in form.dataset)) await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

/** Sends the form with a subscription. Returns the name of the problem if that is not possible. */
async function turnOn() {
  // Safari shows its question only if it is asked directly after the tap.
  if ((await Notification.requestPermission()) !== "granted") return "blocked";
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const subscription = await Promise.race([subscribe().catch(() => null), timeout]);
  // Offline, a browser still gives the subscription that it has.
  if (!subscription || !navigator.onLine) return "failed";
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form[name].value = value;
  form.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.submit();
  return null;
}

/** Takes back the page's claim that reminders come here, if this browser can no longer get them. */
async function checkSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  if (subscription && Notification.permission === "granted") return;
  document.getElementById("is-here")?.remove();
  if (Notification.permission !== "denied") showProblem("lost");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  showProblem(null);
  const problem = await turnOn();
  showProblem(problem);
  button.disabled = !problem;
});
// The Back button can bring this page back exactly as it was left.
addEventListener("pagehide", () => (button.disabled = false));

button.disabled = false;
form.hidden = !hasPush();
if (!hasPush()) showProblem(whyNoPush());
else if (Notification.permission === "denied") showProblem("blocked");
if (hasPush() && "isHere" in form.dataset) checkSubscription();
