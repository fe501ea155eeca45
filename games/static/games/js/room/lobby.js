// The entry point of a room's page away from the table: the lobby, the countdown, the race as
// those who wait see it, and the standings.

import "../common/copy.js";
import { fill } from "../cards/words.js";
import { fetchPart } from "../common/api.js";
import { byId, pause, setText, wantsMotion } from "../common/dom.js";
import { announce, RoomFollower } from "./follow.js";
import { drawCounts, watchRace } from "./race.js";

/** @typedef {import("./follow.js").Room} Room */

const follower = new RoomFollower();
const opened = follower.room;
const isScreen = byId("room").hasAttribute("data-screen");
/** Each live part as the server last sent it, by id. @type {Map<string, string>} */
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((p) => [p.id, markup(p)]));
let drawnOutline = outlineOf(opened);
let isFetching = false;
let formsSent = 0;

/** Returns a part's HTML without its CSRF tokens, which differ each time. @param {Element} part */
function markup(part) {
  return part.outerHTML.replaceAll(/name="csrfmiddlewaretoken" value="\w+"/g, "");
}

/** Sums up what only the server can draw: everything but the counts. @param {Room} room */
function outlineOf({ players, time_limit: limit, league }) {
  const seats = players.map(({ id, player, host, left }) => String([id, player, host, left]));
  return JSON.stringify([seats.sort(), limit, league]);
}

/** Replaces the live parts that have changed, and keeps the focus and any choice made in them.
 * @param {string} html */
function redraw(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const data = page.getElementById("room-data")?.textContent;
  const room = /** @type {Room | null} */ (data ? JSON.parse(data) : null);
  // The page is of another phase, to which the next answer from the room will lead.
  if (room?.phase !== opened.phase || room.deal !== opened.deal) return;
  drawnOutline = outlineOf(room);
  const focused = document.activeElement?.id;
  const chosen = document.querySelector("select")?.value;
  for (const part of page.querySelectorAll("[data-live]")) {
    if (drawn.get(part.id) === markup(part)) continue;
    drawn.set(part.id, markup(part));
    const arrivals = [...part.querySelectorAll("[data-seat]")].filter(
      (seat) => !document.querySelector(`[data-seat="${seat.getAttribute("data-seat")}"]`),
    );
    for (const seat of arrivals) seat.classList.add("arrived");
    document.getElementById(part.id)?.replaceWith(part);
  }
  const select = document.querySelector("select");
  if (select && [...select.options].some(({ value }) => value === chosen)) {
    select.value = chosen ?? "";
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  for (const problem of page.querySelectorAll("main > .note.error:not(#offline)")) {
    problem.setAttribute("role", "alert");
    byId("room").before(problem);
    problem.scrollIntoView({ block: "center" });
  }
  if (room.phase === "playing") drawCounts(follower.room);
}

async function refresh() {
  if (isFetching) return;
  isFetching = true;
  const sentBefore = formsSent;
  const html = await fetchPart(location.pathname);
  isFetching = false;
  if (html && formsSent === sentBefore) redraw(html);
}

/** Sends a form without leaving the page, so that the focus and the scrolling stay.
 * @param {SubmitEvent} event */
async function sendInPlace(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("data-in-place")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  formsSent += 1;
  for (const old of document.querySelectorAll("main > .note:not(#offline)")) old.remove();
  const body = new FormData(form, event.submitter);
  const request = { method: "POST", body, signal: AbortSignal.timeout(8000) };
  const response = await fetch(location.pathname, request).catch(() => null);
  const html = await response?.text().catch(() => null);
  form.removeAttribute("aria-busy");
  if (!response || !html) return void (byId("offline").hidden = false);
  if (!response.ok) {
    // Sent in the ordinary way, the form leads to the page that explains the refusal.
    form.removeAttribute("data-in-place");
    return form.requestSubmit(event.submitter);
  }
  redraw(html);
  follower.ask();
}

function drawCountdown() {
  if (follower.room.phase !== "countdown") return;
  const [countdown, count] = [byId("countdown"), byId("count")];
  if (countdown.hidden) {
    [countdown.hidden, byId("room").hidden] = [false, true];
    countdown.focus();
  }
  const left = Math.ceil((Date.parse(follower.room.starts_at ?? "") - follower.now()) / 1000);
  const text = left > 0 ? String(left) : "♠\ufe0e";
  if (text !== count.textContent && wantsMotion()) {
    count.animate({ rotate: ["y 90deg", "y 0deg"] }, { duration: 300, easing: "ease-out" });
  }
  setText(count, text);
}

function announceChanges() {
  const { before, room } = follower;
  for (const seat of room.players) {
    const earlier = before.players.find(({ id }) => id === seat.id);
    if (!seat.left && (!earlier || earlier.left)) {
      announce(fill(gettext("%(player)s joined."), seat));
    }
    if (seat.host && !earlier?.host) {
      announce(fill(gettext("%(player)s is now the host."), seat));
    }
  }
  if (room.league && !before.league) announce(gettext("This group now has a league."));
}

follower.addEventListener("change", () => {
  const { room, you } = follower;
  byId("offline").hidden = true;
  if (!isScreen && (!you || you.left)) return follower.load();
  if (room.phase === "countdown") return drawCountdown();
  if (room.phase !== opened.phase || room.deal !== opened.deal || !byId("countdown").hidden) {
    return follower.load();
  }
  announceChanges();
  if (outlineOf(room) !== drawnOutline) refresh();
});
follower.addEventListener("connection", () => (byId("offline").hidden = !follower.isOffline));
document.addEventListener("submit", sendInPlace);
if (opened.phase === "playing") watchRace(follower);
drawCountdown();
setInterval(drawCountdown, 100);

// The reader's marks come when the worker has measured their game.
for (let wait = 800; wait < 60_000 && document.querySelector("[data-pending]"); wait *= 1.5) {
  await pause(wait);
  await refresh();
}
