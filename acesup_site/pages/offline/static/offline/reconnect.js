// Reloads the "No connection" page as soon as the site answers again.

const ASK_EVERY = 5000;

async function reloadIfReachable() {
  if (document.hidden) return;
  const probe = `${document.documentElement.dataset.root}service-worker.js`;
  const response = await fetch(probe, { method: "HEAD" }).catch(() => null);
  if (response?.ok) location.reload();
}

addEventListener("online", reloadIfReachable);
setInterval(reloadIfReachable, ASK_EVERY);

export {};
