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
    event.waitUntil(openTable());
  });

  /** Brings forward a tab that shows today's table, or else opens one. */
  const openTable = async () => {
    const { scope } = worker.registration;
    /** @type {{url: string, focus: () => Promise<unknown>}[]} */
    const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const table = tabs.find((tab) => tab.url === scope);
    return table ? table.focus() : worker.clients.openWindow(scope);
  };
}
