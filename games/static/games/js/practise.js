// The page on which a game's mistakes are played again, one round at a time. It stores nothing.

import { byId, dialog, readSetup, setText } from "./dom.js";
import { ExerciseGame } from "./exercise.js";
import { listenToPlayer } from "./input.js";
import { applyOptions, options } from "./options.js";
import { cardsDealtBy } from "./rules.js";
import { TableController } from "./table.js";
import { showUnseen } from "./unseen.js";
import { fill } from "./words.js";

const TIME_PER_MOVE = 650;

/**
 * @type {{switches: import("./rules.js").Rules, dealt: string[],
 *   exercises: import("./exercise.js").Exercise[]}}
 */
const { switches, dealt, exercises } = readSetup();
/** The indexes of the exercises that the player has solved. @type {Set<number>} */
const found = new Set();
let index = 0;
let answerTimer = 0;

applyOptions();
// Dealing over a discard may be the very mistake that is being practised, or the best play.
Object.assign(options, { autoDiscard: false, reminder: false });
const game = new ExerciseGame(switches, dealt, exercises[0], onVerdict);
const table = new TableController(game, { tipFor }, showExplanation);

/** @returns {import("./table.js").Remark | null} */
function tipFor() {
  if (game.moves.length > exercises[index].before.length) return null;
  return {
    text:
      game.position.stock > 0
        ? gettext("Find the best play, and then tap Check.")
        : gettext("This is the last round. Clear as many cards as you can."),
  };
}

/** @param {"good" | "as played" | "worse"} verdict */
function onVerdict(verdict) {
  if (verdict === "good") {
    found.add(index);
    drawProgress();
    setText(byId("result-title"), gettext("Good play!"));
    showExplanation();
    return;
  }
  const text =
    verdict === "as played"
      ? gettext("That is how the game went. There is a better play: try again.")
      : gettext("There is a better play: try again.");
  table.say({ text, tone: "refusal" });
}

/** Plays the answer move by move, from its first `count` moves on. @param {number} count */
function playAnswer(count) {
  clearTimeout(answerTimer);
  table.putBack();
  game.showAnswer(count);
  setText(byId("result-title"), gettext("The answer"));
  const isDone = count === exercises[index].answer.length;
  answerTimer = setTimeout(isDone ? showExplanation : () => playAnswer(count + 1), TIME_PER_MOVE);
}

function showExplanation() {
  const isAllFound = found.size === exercises.length;
  document.querySelectorAll(".explanation").forEach((element, each) => {
    element.toggleAttribute("hidden", each !== index);
  });
  byId("next").hidden = isAllFound;
  setText(byId("next"), nextIndex() === index ? gettext("Try it") : gettext("Next position"));
  byId("leave").classList.toggle("primary", isAllFound);
  if (!dialog("result").open) dialog("result").showModal();
  byId(isAllFound ? "leave" : "next").focus();
}

/** Returns the next exercise that is still unsolved, which may be the present one. */
function nextIndex() {
  const following = exercises.map((_, step) => (index + step + 1) % exercises.length);
  return following.find((each) => !found.has(each)) ?? index;
}

function openNext() {
  clearTimeout(answerTimer);
  dialog("result").close();
  index = nextIndex();
  game.open(exercises[index]);
  table.putBack();
  drawProgress();
}

function drawProgress() {
  const text = gettext("Round %(round)s · %(found)s of %(count)s found");
  const values = { round: exercises[index].round, found: found.size, count: exercises.length };
  setText(byId("progress"), fill(text, values));
}

listenToPlayer(table);
byId("next").addEventListener("click", openNext);
byId("answer").addEventListener("click", () => playAnswer(0));
byId("show-unseen").addEventListener("click", () => {
  showUnseen(dealt.slice(0, cardsDealtBy(game.moves)));
});
drawProgress();
