// The part of the service worker that shows a reminder, opens the table when it is tapped, and
// tells the site when the browser has replaced its subscription.

// The block keeps these names out of the scope that the worker's files share.
{
  const worker = /** @type {any} */ (self);

  worker.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, lang } = event.data.json();
    // With the same tag, today's reminder replaces one that is still showing.
    const options = { body, lang, icon: worker.ICON, tag: "reminder", renotify: true };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    // A tab that is already open may still show yesterday's deal, so none is reused.
    event.waitUntil(worker.clients.openWindow(worker.registration.scope));
  });

  /** Sends the browser's subscription, if the player's reminder goes here and has another. A
   * browser that has dropped its subscription is given a new one. */
  async function renew() {
    if (worker.Notification?.permission !== "granted") return;
    const { pushManager } = worker.registration;
    const held = await (await fetch(worker.SUBSCRIPTION_URL, { redirect: "error" })).json();
    if (!held.endpoint) return;
    const options = { userVisibleOnly: true, applicationServerKey: held.key };
    const subscription =
      (await pushManager.getSubscription()) ?? (await pushManager.subscribe(options));
    const { endpoint, keys } = subscription.toJSON();
    if (endpoint === held.endpoint) return;
    const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: held.token });
    await fetch(worker.SUBSCRIPTION_URL, { method: "POST", body, redirect: "error" });
  }

  // Not every browser announces a change, and it may be offline when it does. So the message that a
  // page sends on opening is a second chance.
  for (const type of ["pushsubscriptionchange", "message"])
    worker.addEventListener(type, (/** @type {any} */ event) => {
      event.waitUntil(renew().catch(() => {}));
    });
}
