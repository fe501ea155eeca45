// The play page's entry point. It connects the session, the table and the dialogs.

import { isStoredPage, owner } from "../common/account.js";
import * as coach from "./coach.js";
import { readSetup } from "../common/dom.js";
import { showHint } from "./hints.js";
import { listenToPlayer } from "./input.js";
import { offerResult } from "./result.js";
import { openSession } from "./opening.js";
import { deckOfNumber } from "../cards/shuffle.js";
import { watchStatus } from "./status.js";
import * as storage from "../common/storage.js";
import { TableController } from "./table.js";
import { connectTools } from "./tools.js";

/** @type {import("../saving/session.js").Setup & import("../saving/session.js").Day} */
const setup = readSetup();
const { number } = setup.startBody;
if (number !== undefined && crypto.subtle) {
  setup.deck = await deckOfNumber(number);
  setup.opening = setup.deck.slice(0, setup.opening.length);
}
if (isStoredPage) Object.assign(setup, { isStoredPage, player: owner() });
// Deadlines are judged by the server's time, since a phone's clock may be wrong.
const clockError = isStoredPage ? 0 : Date.parse(setup.now) - Date.now();
const now = () => Date.now() + clockError;

if (document.querySelector("#welcome .streak, #ended-streak")) coach.skipLessons();
const offer = document.getElementById("offer");
if (offer)
  offer.hidden = Boolean(storage.getStored("guided") || document.getElementById("welcome"));
const session = openSession(setup);
session.addEventListener("change", () => {
  // A reload must open the game in play, not the one, or the new one, that a link once asked for.
  const address = new URL(location.href);
  const asked = address.searchParams;
  if (asked.has("game") && asked.get("game") !== session.game?.id) asked.delete("game");
  if (asked.has("again") && session.id) asked.delete("again");
  if (address.href !== location.href) history.replaceState(null, "", address);
});

const movesAtLoad = session.moves.length;
session.addEventListener("change", () => {
  if (session.moves.length !== movesAtLoad) document.getElementById("notices")?.remove();
  // The greeting shows a streak that is out of date once a game is over, so it is removed.
  if (session.over) document.getElementById("welcome")?.remove();
});

const table = new TableController(session, coach, offerResult(session, setup.firstTry, now));
watchStatus(session, setup, now);
listenToPlayer(table);
connectTools(session);
document.getElementById("hint")?.addEventListener("click", () => showHint(table, session));
document.getElementById("decline")?.addEventListener("click", () => {
  storage.setStored("guided", true);
  offer?.remove();
});
