// The entry point of a room's table. It has no hints and no result: the room's page follows it.

import { WINNING_SCORE } from "../cards/rules.js";
import { byId, readSetup, wantsMotion, within } from "../common/dom.js";
import * as coach from "../table/coach.js";
import { listenToPlayer } from "../table/input.js";
import { openSession } from "../table/opening.js";
import { watchStatus } from "../table/status.js";
import { TableController } from "../table/table.js";
import { connectTools } from "../table/tools.js";
import { RoomFollower } from "./follow.js";
import { drawCount, watchRace } from "./race.js";

const TIME_TO_LOOK = 5000;

const setup = { ...readSetup(), isLive: true };
const follower = new RoomFollower();
// Someone else may have cleared the table first, so this one does not say "You won".
const session = Object.assign(openSession(setup), { winText: gettext("Aces up! All 48 cleared.") });
/** Until this moment the game's last move, or its confetti, is left in view. */
let lingersUntil = 0;

session.addEventListener("change", () => {
  if (!session.over || lingersUntil) return;
  if (session.game?.timed_out) return follower.load();
  const delay = wantsMotion() ? (session.position.cleared === WINNING_SCORE ? 2000 : 700) : 0;
  lingersUntil = Date.now() + delay;
  setTimeout(() => follower.ask(), delay);
});
// Only an answer leads away from the table, so that a phone with no connection keeps it.
follower.addEventListener("change", () => {
  const { room, you } = follower;
  if (room.phase === "playing" && room.game === setup.game.id && !you?.finished) return;
  // The room can hear of the last move before this page has the answer to it.
  const isAboutToEnd = session.unsaved && !session.playable && !session.saveError;
  if (!isAboutToEnd && Date.now() >= lingersUntil) follower.load();
});
follower.addEventListener("connection", () => {
  byId("race").classList.toggle("stale", follower.isOffline);
});

listenToPlayer(new TableController(session, coach, () => follower.load()));
watchStatus(session, setup, follower.now);
connectTools(session);
watchRace(follower);
keepOwnCountInView();
for (const source of [session, follower]) source.addEventListener("change", drawOwnCount);

/** Shows the count on the table, of which the server hears a moment later. */
function drawOwnCount() {
  const own = within(byId("race"), ".me");
  if (own) drawCount(own, session.position.cleared);
}

/** In a long race, shows the reader with those just ahead, unless they are looking at others. */
function keepOwnCountInView() {
  const race = byId("race");
  let touchedAt = 0;
  for (const name of ["pointerdown", "wheel", "keydown"]) {
    race.addEventListener(name, () => (touchedAt = Date.now()), { passive: true });
  }
  follower.addEventListener("change", () => {
    const own = within(race, ".me");
    if (!own || Date.now() - touchedAt < TIME_TO_LOOK) return;
    const left = own.offsetLeft + own.offsetWidth - race.clientWidth;
    const top = own.offsetTop + own.offsetHeight - race.clientHeight * 0.75;
    race.scrollTo({ left, top, behavior: wantsMotion() ? "smooth" : "instant" });
  });
}
