// The part of the service worker that shows a reminder, and opens the table when it is tapped.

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
}
