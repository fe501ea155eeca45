// Asks the server for a hint in a practice game, and shows it on the table.

import { call, gameUrl, signedOut } from "../common/api.js";
import { pause } from "../common/dom.js";
import { discardable, pilesOf, topOf } from "../cards/rules.js";
import { sameLog } from "../saving/state.js";
import { blocksCookies } from "../common/storage.js";
import { fill, label, listed } from "../cards/words.js";

const PATIENCE = 20_000;
let asking = false;

/** Shows the blind player's next move, unless the player moves first.
 * @param {import("./table.js").TableController} table @param {import("../saving/session.js").Session} session */
export async function showHint(table, session) {
  if (asking || !session.playable) return;
  const noConnection = { text: gettext("Hints need a connection.") };
  table.deselect();
  if (blocksCookies()) return table.showMessage({ text: gettext("Hints need cookies.") });
  if (!navigator.onLine || session.saveError === "retrying") return table.showMessage(noConnection);
  asking = true;
  table.showMessage({ text: gettext("Thinking…") });
  // The server gives hints only for a stored game, so the game is started even without a move.
  session.begin();
  const { moves } = session;
  const isWanted = () => sameLog(session.moves, moves);
  const message = await askFor(session, isWanted).catch(() => noConnection);
  asking = false;
  if (isWanted()) table.showMessage(message);
}

/** Returns the hint, or why none came. Throws if the server cannot be reached.
 * @param {import("../saving/session.js").Session} session @param {() => boolean} isWanted
 * @returns {Promise<import("./messages.js").Message>} */
async function askFor(session, isWanted) {
  const deadline = Date.now() + PATIENCE;
  for (let wait = 200; isWanted() && Date.now() < deadline; wait *= 1.3) {
    await session.save();
    if (session.saveError === "retrying") throw new Error("The game could not be saved.");
    if (session.saveError) break;
    if (session.game && !session.unsaved) {
      const { status, data } = await call("GET", gameUrl(session.game.id, "hint/"));
      if (status === 401) return { text: signedOut() };
      if (data.moves?.[0] && isWanted()) return adviceOn(session.position, data.moves[0]);
      if (status !== 202) break;
    }
    await pause(wait);
  }
  return { text: gettext("No hint came. Try again in a moment.") };
}

/** @param {import("../cards/rules.js").Position} position @param {string} move @returns {import("./messages.js").Message} */
function adviceOn(position, move) {
  if (move === "d") {
    const cards = discardable(position).map((pile) => topOf(position, pile));
    const text =
      cards.length > 0
        ? gettext("Hint: hold back %(cards)s, and draw without discarding.")
        : gettext("Hint: draw.");
    const values = { cards: listed(cards.map(label)) };
    return { text: fill(text, values), tone: "tip", cards, stock: true, warnsOfDiscard: true };
  }
  const [source, ...gaps] = pilesOf(move);
  const card = topOf(position, source);
  const text =
    gaps.length > 0
      ? gettext("Hint: move %(card)s to pile %(pile)s.")
      : gettext("Hint: discard %(card)s.");
  return {
    text: fill(text, { card: label(card), pile: gaps[0] + 1 }),
    tone: "tip",
    cards: [card],
    gaps,
  };
}
