// Draws a running deal: everyone's count, the reader's place, and the clock.

import { fill } from "../cards/words.js";
import { byId, setText, wantsMotion, within } from "../common/dom.js";
import { announce } from "./follow.js";

/** @typedef {import("./follow.js").RoomFollower} RoomFollower */

const SECONDS_ANNOUNCED = [60, 15];
const SECONDS_OF_HURRY = 30;
// In a large room, a screen reader is told only of the first to finish.
const FINISHERS_ANNOUNCED = 3;

/** Keeps the counts and the clock up to date. @param {RoomFollower} follower */
export function watchRace(follower) {
  drawCounts(follower.room);
  follower.addEventListener("change", () => {
    if (follower.room.phase !== "playing") return;
    drawCounts(follower.room);
    announceFinishers(follower);
  });
  runClock(follower);
}

/** Shows each player's count, with the leader first. @param {import("./follow.js").Room} room */
export function drawCounts(room) {
  const list = byId("race");
  const racers = room.players.filter(({ playing }) => playing);
  const items = racers.flatMap(({ id, cleared, finished }) => {
    const item = within(list, `[data-seat="${id}"]`);
    if (!item) return [];
    drawCount(item, cleared);
    within(item, ".finished").hidden = !finished;
    return [item];
  });
  const shown = [...list.children];
  if (shown.length !== items.length || items.some((item, index) => item !== shown[index])) {
    reorder(list, items);
  }
  const place = document.getElementById("place");
  const rank = racers.find(({ id }) => id === room.you)?.rank;
  // Translators: A player's place in a race, in a narrow space: "#2 of 6".
  const text = gettext("#%(rank)s of %(players)s");
  if (place && rank) setText(place, fill(text, { rank, players: racers.length }));
}

/** Shows one player's count, as a figure and a bar. @param {HTMLElement} item @param {number} cleared */
export function drawCount(item, cleared) {
  setText(within(item, "b"), String(cleared));
  item.style.setProperty("--count", String(cleared));
}

/** Slides a list's items to their new places. @param {HTMLElement} list @param {HTMLElement[]} items */
function reorder(list, items) {
  const starts = items.map(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  const { scrollLeft, scrollTop } = list;
  list.replaceChildren(...items);
  list.scrollTo(scrollLeft, scrollTop);
  if (!wantsMotion()) return;
  const ends = items.map(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  items.forEach((item, index) => {
    const [x, y] = [0, 1].map((axis) => starts[index][axis] - ends[index][axis]);
    if (x || y) item.animate({ translate: [`${x}px ${y}px`, "0 0"] }, 300);
  });
}

/** @param {RoomFollower} follower */
function announceFinishers({ before, room }) {
  const known = before.players.filter(({ finished }) => finished).map(({ id }) => id);
  const finishers = room.players.filter(
    ({ id, finished }) => finished && !known.includes(id) && id !== room.you,
  );
  for (const seat of finishers.slice(0, Math.max(0, FINISHERS_ANNOUNCED - known.length))) {
    announce(fill(gettext("%(player)s finished with %(cleared)s."), seat));
  }
}

/** Shows the time left or, with no limit, the time played. @param {RoomFollower} follower */
function runClock(follower) {
  const clock = byId("clock");
  let lastLeft = 0;

  function tick() {
    const { phase, starts_at: startsAt, ends_at: endsAt } = follower.room;
    if (phase !== "playing") return;
    const left = endsAt ? Math.ceil((Date.parse(endsAt) - follower.now()) / 1000) : Infinity;
    const played = Math.floor((follower.now() - Date.parse(startsAt ?? "")) / 1000);
    const seconds = Math.max(0, endsAt ? left : played);
    setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    clock.classList.toggle("hurry", left <= SECONDS_OF_HURRY);
    if (left > 0 && SECONDS_ANNOUNCED.some((mark) => left <= mark && mark < lastLeft)) {
      announce(fill(ngettext("%(left)s second left.", "%(left)s seconds left.", left), { left }));
    }
    lastLeft = left;
  }

  tick();
  setInterval(tick, 250);
}
