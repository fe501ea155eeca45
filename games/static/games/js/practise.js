// The page on which a game's mistakes are played again, one round at a time. It stores nothing.

import { byId, readSetup, setUsable } from "./dom.js";
import { verdictOn } from "./exercise.js";
import { listenToKeys } from "./input.js";
import { applyOptions } from "./options.js";
import { beaterOf, discardOf, gapsFor, moveOf, PILES, replay, topOf } from "./rules.js";
import { Tableau } from "./tableau.js";
import { dealsLeft, fill, label, topCards, whatHappened, whyItStays } from "./words.js";

const BEAT = 650;
const DOUBLE_TAP = 250;

/** @type {{switches: import("./rules.js").Rules, dealt: string[], exercises: import("./exercise.js").Exercise[]}} */
const { switches, dealt, exercises } = readSetup();
const tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
/** @type {Set<number>} */
const found = new Set();
let index = 0;
/** @type {string[]} */
let moves = [];
/** @type {number | null} */
let lifted = null;
let timer = 0;

const position = () => replay(switches, dealt, [...exercises[index].before, ...moves]);

/** @param {string} caption @param {number | null} [lift] @param {boolean} [glide] */
function show(caption, lift = null, glide = true) {
  const now = position();
  clearTimeout(timer);
  lifted = lift;
  tableau.draw(now, glide);
  tableau.mark("lifted", lift === null ? [] : [topOf(now, lift)]);
  tableau.markTargets(lift === null ? [] : gapsFor(now, lift));
  byId("caption").textContent = caption;
  byId("cleared").textContent = fill(gettext("%(cleared)s cleared"), now);
  byId("stock").textContent = dealsLeft(now);
  byId("progress").textContent = fill(
    gettext("Position %(number)s of %(count)s · Round %(round)s · %(found)s found"),
    {
      number: index + 1,
      count: exercises.length,
      round: exercises[index].round,
      found: found.size,
    },
  );
  setUsable(byId("undo"), moves.length > 0);
  const isDone = found.size === exercises.length;
  byId("next").hidden = exercises.length === 1;
  byId("next").classList.toggle("primary", found.has(index) && !isDone);
  byId("leave").classList.toggle("primary", isDone);
}

/** @param {number} wanted */
function open(wanted) {
  [index, moves] = [wanted, []];
  const tallest = Math.max(...position().piles.map((pile) => pile.length));
  byId("screen").style.setProperty("--tallest", String(tallest));
  byId("lesson").textContent = "";
  show(gettext("Play this round as well as you can, and then press Check."), null, false);
}

/** The next that is still to be found, if there is one. */
function openNext() {
  const following = exercises.map((_, step) => (index + step + 1) % exercises.length);
  open(following.find((each) => each !== index && !found.has(each)) ?? following[0]);
}

/** @param {string} move */
function play(move) {
  const told = whatHappened(position(), move);
  moves.push(move);
  show(told);
}

/** As at the table: a card that could go to a gap is lifted first. @param {number} pile */
function tapPile(pile) {
  const now = position();
  const card = topOf(now, pile);
  const canGo = beaterOf(now, pile) !== undefined;
  if (!card) {
    if (lifted === null) show(gettext("Tap a top card first, and then this gap."));
    else play(moveOf(lifted, pile));
  } else if (lifted !== pile && gapsFor(now, pile).length > 0) {
    const text = canGo
      ? gettext("Tap a gap to move %(card)s, or tap it again to discard it.")
      : gettext("Tap a gap to move %(card)s.");
    show(fill(text, { card: label(card) }), pile);
  } else if (canGo) play(discardOf(pile));
  else show(lifted === pile ? "" : whyItStays(card));
}

function check() {
  const verdict = verdictOn(exercises[index], position());
  if (verdict === "good") {
    found.add(index);
    byId("lesson").textContent = exercises[index].lesson;
    return show(
      found.size === exercises.length
        ? gettext("Good play! That is every position found.")
        : gettext("Good play!"),
    );
  }
  moves = [];
  show(
    verdict === "as played"
      ? gettext("That is how the game went. There is a better play: try again.")
      : gettext("There is a better play: try again."),
  );
}

function showAnswer() {
  const { answer, lesson } = exercises[index];
  const playOn = () => {
    if (moves.length === answer.length) return;
    timer = setTimeout(() => {
      play(answer[moves.length]);
      playOn();
    }, BEAT);
  };
  moves = [];
  byId("lesson").textContent = lesson;
  show(answer.length > 0 ? gettext("A good play:") : gettext("The good play is to make no move."));
  playOn();
}

/** Ignores the second half of a double tap, if the first changed something.
 * @param {HTMLElement} button @param {() => void} act */
function onPress(button, act) {
  const state = () => String([index, moves]);
  let until = 0;
  button.addEventListener("click", ({ detail, timeStamp }) => {
    if (detail > 0 && timeStamp < until) return;
    const before = state();
    act();
    until = state() === before ? 0 : timeStamp + DOUBLE_TAP;
  });
}

applyOptions();
for (const pile of PILES) onPress(tableau.piles[pile], () => tapPile(pile));
onPress(byId("check"), check);
onPress(byId("next"), openNext);
onPress(byId("answer"), showAnswer);
byId("undo").onclick = () => moves.pop() && show(gettext("Undone."));
listenToKeys({ putBack: () => show(""), tellTopCards: () => show(topCards(position()), lifted) });
open(0);
