// What every page does once it is ready: it sends what was played with no network, has the site
// stored for offline use, and reloads for a new version. Nothing here is needed to draw a table.

import { isStoredPage, owner } from "../common/account.js";
import { withLock, newId, server, siteUrl } from "../common/api.js";
import { PREFIX as GAMES } from "../saving/game-store.js";
import { isOutboxStored, sendOutbox } from "../common/outbox.js";
import { isUnsaved } from "../saving/state.js";
import * as storage from "../common/storage.js";
import { keepStocked } from "../puzzles/cache.js";
import { sendUnsentGames } from "../saving/unsent.js";

const LOOK_FOR_UNSENT_EVERY = 10_000;
const IDLE_BEFORE_RELOAD = 5000;
const page = document.documentElement;
let lastInput = Date.now();

function sendGames() {
  const effects = { server, storage, owner, now: Date.now, random: Math.random, newId };
  const here = { api: siteUrl("api/"), onTable: document.body.dataset.game };
  return withLock("unsent games", () => sendUnsentGames(here, effects));
}

/** Has the service worker store this version of the site, and fills the cache of puzzles. */
async function prepareForOffline() {
  const { worker, version } = page.dataset;
  if (!worker || !navigator.serviceWorker) return;
  // A browser may refuse a worker, as some do in a private window. The site then needs a network.
  const registration = await navigator.serviceWorker.register(worker).catch(() => null);
  if (!registration) return;
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ version, language: page.lang });
  // The page of puzzles fills the cache itself.
  if (!location.pathname.startsWith(siteUrl("puzzles/"))) await keepStocked();
}

/** Returns whether something was played that neither the server nor the browser has stored. */
const isOnlyOnThisPage = () =>
  !isOutboxStored() || storage.onlyInMemory(GAMES).some(({ state }) => isUnsaved(state));

/** Returns whether a reload would show the same table, and interrupt nothing. */
function mayReload() {
  // After midnight, the address of today's deal leads away from the game on the table.
  const isBusy = document.querySelector("dialog[open], .lifted, #closed:not([hidden])");
  const isIdle = document.hidden || Date.now() - lastInput > IDLE_BEFORE_RELOAD;
  return document.body.dataset.saved === "true" && isIdle && !isBusy && !isOnlyOnThisPage();
}

/** Reloads a table that is older than the server, as soon as that is harmless. */
function reloadIfOutdated() {
  const { version, serverVersion } = page.dataset;
  if (!serverVersion || serverVersion === version || !mayReload()) return;
  // While an upgrade is under way, two versions may answer in turn. One reload is enough.
  const step = `${version} to ${serverVersion}`;
  if (history.state?.reloaded === step) return;
  history.replaceState({ reloaded: step }, "");
  location.reload();
}

for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => (lastInput = Date.now()), { capture: true });
}
addEventListener("beforeunload", (event) => {
  // The browser then asks before it leaves. With cookies blocked, staying would save nothing.
  if (isOnlyOnThisPage() && !storage.blocksCookies()) event.preventDefault();
});
addEventListener("online", () => {
  sendGames();
  sendOutbox();
});
setInterval(sendGames, LOOK_FOR_UNSENT_EVERY);
setInterval(reloadIfOutdated, 1000);
sendGames();
sendOutbox().then(() => (isStoredPage ? undefined : prepareForOffline()));
