// The entry point of the stream of puzzles.

import { owner } from "../common/account.js";
import { reasonFor, sentenceFor } from "./advice.js";
import { signedOut, siteUrl } from "../common/api.js";
import { byId, dialog, make, readSetup, setText } from "../common/dom.js";
import { ExerciseGame, gameLeadingTo } from "./exercise.js";
import { listenToPlayer } from "../table/input.js";
import { explainMistake, isSamePlay } from "./mistakes.js";
import { applyOptions, options } from "../table/options.js";
import { isOutboxStored } from "../common/outbox.js";
import { addMark, describeRating, drawRating } from "./progress.js";
import { storageWarning } from "../common/storage.js";
import * as cache from "./cache.js";
import { TableController } from "../table/table.js";
import { drawTwoPlays } from "./two-plays.js";
import { connectUnseen } from "../table/unseen.js";
import { fill, spoken, topCards } from "../cards/words.js";

/** @typedef {import("./cache.js").Puzzle} Puzzle */

// While the answer plays, a move to a gap is the point, so it gets longer than a discard.
const BEFORE_DISCARD = 380;
const BEFORE_MOVE = 750;
const OWN_MISTAKE_EVERY = 3;
const RETRY_AFTER = 5000;

/**
 * `first` holds the mistakes of the game from whose review the player came.
 * @type {{first: Puzzle[], switches: Record<string, import("../cards/rules.js").Rules>,
 *   themes: Record<string, string>}}
 */
const { first, switches, themes } = readSetup();
const asked = new URLSearchParams(location.search).get("theme")?.trim().toLowerCase() ?? "";
let theme = Object.hasOwn(themes, asked) ? asked : "";
/** The puzzle on the table, whether its first try is over, whether Check was held back once, and
 * the moves of the latest miss.
 * @type {{puzzle: Puzzle, isTried: boolean, isWarned: boolean, miss?: string[]} | null} */
let shown = null;
/** The table is made when the first puzzle arrives. @type {ExerciseGame} */
let game;
/** @type {TableController} */
let table;
let opened = 0;
let isFetching = false;
let timer = 0;
let ratingTimer = 0;
const needsConnection = byId("none-left").textContent ?? "";

/** @param {Puzzle} puzzle */
function open(puzzle) {
  const exercise = {
    ...gameLeadingTo(puzzle.piles, puzzle.unseen),
    switches: switches[puzzle.rules],
    tables: puzzle.tables,
    goodTables: puzzle.good_tables,
    answer: puzzle.answer,
  };
  shown = { puzzle, isTried: false, isWarned: false };
  opened += 1;
  dialog("result").close();
  if (game) {
    // The old cards go at once, or they would glide into the places of the new ones.
    table.tableau.draw({ ...game.position, piles: [[], [], [], []] }, false);
    table.tableau.draw(
      { ...game.position, piles: puzzle.piles, stock: puzzle.unseen.length },
      false,
    );
    game.open(exercise);
    table.deselect();
  } else {
    game = new ExerciseGame(exercise, onVerdict);
    game.addEventListener("change", markSaved);
    table = new TableController(game, { tipFor, objectTo }, showExplanation);
    listenToPlayer(table);
    connectUnseen(game);
  }
  byId("main").dataset.puzzle = puzzle.id ?? "";
  byId("spoken").replaceChildren(`${tipFor()?.text} ${spoken(topCards(game.position))}`);
  setText(byId("outcome"), "");
  byId("outcome").hidden = !puzzle.id;
  drawHeading();
  markSaved();
}

/** Opens the next puzzle. If none is stored, it waits for the server. */
async function openNext() {
  if (isFetching) return;
  clearTimeout(timer);
  const stored = () => cache.nextPuzzle(theme, opened % OWN_MISTAKE_EVERY === 0);
  let puzzle = first[opened] ?? stored();
  if (!puzzle) {
    allowPlay(false);
    await waitForPuzzles();
    puzzle = stored();
  }
  allowPlay(Boolean(puzzle));
  byId("none-left").hidden = Boolean(puzzle);
  if (puzzle) return open(puzzle);
  dialog("result").close();
  shown = null;
  drawHeading();
  timer = setTimeout(openNext, RETRY_AFTER);
}

/** Turns the table on or off. It is off while the next puzzle is awaited, since that would replace
 * the old one in the middle of a play. @param {boolean} isAllowed */
function allowPlay(isAllowed) {
  for (const part of document.querySelectorAll("#tableau, .dock, #answer, #show-unseen")) {
    part.toggleAttribute("inert", !isAllowed);
  }
}

async function waitForPuzzles() {
  isFetching = true;
  byId("main").setAttribute("aria-busy", "true");
  const isSignedOut = await cache.fetchPuzzles(theme);
  setText(byId("none-left"), isSignedOut ? signedOut() : needsConnection);
  byId("main").removeAttribute("aria-busy");
  isFetching = false;
}

/** @returns {import("../table/messages.js").Message | null} */
function tipFor() {
  if (game.tried.length > 0) return null;
  return {
    text:
      game.position.stock > 0
        ? gettext("Play this round as well as you can, and then tap Check.")
        : gettext("This is the last round. Clear as many cards as you can."),
  };
}

/** Saves a stray tap on Check from counting as a miss. @param {string} move */
function objectTo(move) {
  if (move !== "d" || game.tried.length > 0 || !shown || shown.isWarned) return null;
  // Playing nothing can be a good play, so the second tap goes through.
  shown.isWarned = true;
  return gettext("You have not moved yet. To leave the cards as they are, tap Check again.");
}

/** @param {"good" | "as played" | "worse"} verdict @param {string[]} moves */
function onVerdict(verdict, moves) {
  if (verdict === "good") {
    const title = shown?.isTried ? gettext("Now you have it") : gettext("Good play!");
    setText(byId("result-title"), title);
    byId("as-good").hidden = game.isOnBestTable;
    endFirstTry(moves, "solved");
    return showExplanation();
  }
  if (shown) shown.miss = moves;
  endFirstTry(moves, "missed");
  const text =
    verdict === "as played" && shown?.puzzle.game
      ? gettext("That is how the game went. There is a better play: try again.")
      : gettext("There is a better play: try again.");
  table.showMessage({ text, tone: "refusal" });
}

/** Sends the first try at a puzzle, which is the only one that counts.
 * @param {string[]} moves @param {"solved" | "missed" | "looked"} ending */
async function endFirstTry(moves, ending) {
  const tried = shown;
  if (!tried || tried.isTried) return;
  tried.isTried = true;
  addMark(ending === "solved");
  dialog("result").dataset.ending = ending;
  if (!tried.puzzle.id) return;
  const answer = await cache.sendAttempt(tried.puzzle.id, moves, ending === "looked");
  drawRating(cache.storedRating(), answer?.data.change ?? 0);
  if (shown === tried) setText(byId("outcome"), outcomeOf(answer, tried.puzzle));
  cache.refreshIfStale(theme);
  if (!answer) drawRatingOnceSent();
}

/** Fetches the rating once the waiting attempts have arrived, whichever tab sends them. */
function drawRatingOnceSent() {
  clearTimeout(ratingTimer);
  if (cache.hasUnsentAttempts()) ratingTimer = setTimeout(drawRatingOnceSent, 1000);
  else cache.fetchPuzzles(theme).then(drawHeading);
}

/** @param {import("../common/api.js").Answer | null} answer @param {Puzzle} puzzle */
function outcomeOf(answer, puzzle) {
  if (!answer) {
    const warning = storageWarning(isOutboxStored());
    if (warning) return warning;
    return owner()
      ? gettext("Saved on this device. It will count when you are back online and signed in.")
      : gettext("Saved on this device. It will count when you are back online.");
  }
  if (answer.status >= 300) return gettext("This try could not be stored, so it does not count.");
  const { solved, rated, change } = answer.data;
  if (puzzle.game) {
    return solved
      ? gettext("You have put this mistake right.")
      : gettext("This one will come back in a few days.");
  }
  if (!rated) return gettext("You had tried this puzzle before, so your rating stays the same.");
  return describeRating(answer.data, change);
}

/** Plays the answer move by move, from its first `count` moves on. @param {number} count */
function playAnswer(count) {
  if (!shown) return;
  clearTimeout(timer);
  if (game.isWrongSoFar) shown.miss = game.tried;
  endFirstTry(game.tried, "looked");
  table.deselect();
  game.showAnswer(count);
  setText(byId("result-title"), gettext("The answer"));
  byId("as-good").hidden = true;
  const next = shown.puzzle.answer[count];
  timer = setTimeout(
    next ? () => playAnswer(count + 1) : showExplanation,
    next?.[0] === "x" ? BEFORE_DISCARD : BEFORE_MOVE,
  );
}

/** Returns the picture and the advice for a miss. @param {Puzzle} puzzle @param {string[]} miss */
function explanationOf(puzzle, miss) {
  const { start } = game;
  const advice = explainMistake(start, puzzle.unseen, miss, puzzle.answer);
  // The server has measured the tempting play, so its words also say what that play costs.
  const { sentence, why } =
    puzzle.tempting && isSamePlay(start, miss, puzzle.tempting)
      ? puzzle
      : { sentence: sentenceFor(advice), why: reasonFor(advice) };
  const words = document.createElement("p");
  words.append(make("b", "", sentence), " ", why);
  return [words, drawTwoPlays(start, miss, puzzle.answer)];
}

function showExplanation() {
  if (!shown) return;
  const { puzzle, miss } = shown;
  if (miss) byId("explanation").replaceChildren(...explanationOf(puzzle, miss));
  else byId("explanation").innerHTML = puzzle.html;
  const drill = /** @type {HTMLButtonElement} */ (byId("drill"));
  drill.value = puzzle.theme ?? "";
  drill.hidden = !themes[drill.value] || drill.value === theme || opened <= first.length;
  // Translators: `theme` is the name of a kind of puzzle, such as “Aces and gaps”.
  setText(drill, fill(gettext("More of “%(theme)s”"), { theme: themes[drill.value] }));
  byId("to-review").hidden = !puzzle.game;
  byId("to-review").setAttribute("href", siteUrl(`games/${puzzle.game}/review/`));
  if (!dialog("result").open) dialog("result").showModal();
  dialog("result").scrollTop = 0;
  byId("next").focus({ preventScroll: true });
}

function drawHeading() {
  const values = { number: opened, count: first.length };
  let kind = themes[theme] ?? gettext("Find the best moves");
  if (shown?.puzzle.game) kind = gettext("From one of your games");
  if (first[opened - 1]) kind = fill(gettext("Mistake %(number)s of %(count)s"), values);
  setText(byId("kind"), kind);
  drawRating(cache.storedRating());
  for (const button of dialog("themes").querySelectorAll("button[name]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === theme));
  }
}

/** Says whether a reload, which follows an upgrade of the site, would lose anything. */
function markSaved() {
  document.body.dataset.saved = String(!shown?.isTried && game.tried.length === 0);
}

/** @param {string} chosen Empty for every theme. */
async function chooseTheme(chosen) {
  theme = chosen;
  first.length = 0;
  history.replaceState(null, "", siteUrl(`puzzles/${theme && `?theme=${theme}`}`));
  dialog("themes").close();
  // The few stored puzzles of one theme may be far from the rating, but they are there at once.
  await openNext();
  cache.fetchPuzzles(theme);
}

async function start() {
  // The puzzles of a cache that is not fresh may have been played on another device.
  const waits = first.length === 0 && !cache.isFresh() && navigator.onLine;
  if (waits) await waitForPuzzles();
  await openNext();
  if (!waits) await cache.fetchPuzzles(theme);
  drawHeading();
  if (cache.hasUnsentAttempts()) drawRatingOnceSent();
}

applyOptions();
// Leaving a discard may be the very mistake that is being practised, or the best play.
Object.assign(options, { autoDiscard: false, reminder: false });
byId("next").addEventListener("click", openNext);
byId("answer").addEventListener("click", () => playAnswer(0));
byId("show-themes").addEventListener("click", () => dialog("themes").showModal());
for (const button of document.querySelectorAll("button[name=theme]")) {
  button.addEventListener("click", () => chooseTheme(button.getAttribute("value") ?? ""));
}
addEventListener("online", () => cache.refreshIfStale(theme).then(drawHeading));
start();
