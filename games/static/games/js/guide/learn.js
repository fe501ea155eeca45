// The guided game's entry point. It plays lesson.js on the table, in the browser alone.

import { learn } from "../table/coach.js";
import { dialog, pause, readSetup, wantsMotion } from "../common/dom.js";
import { listenToPlayer } from "../table/input.js";
import { Lesson } from "./lesson.js";
import { LocalGame } from "../table/local.js";
import { applyOptions, options } from "../table/options.js";
import { setStored } from "../common/storage.js";
import { TableController } from "../table/table.js";

const lesson = new Lesson(readSetup().switches);

class GuidedGame extends LocalGame {
  get position() {
    return lesson.positionAfter(this.moves);
  }
}

const game = new GuidedGame(lesson.switches, lesson.cards);
/** @type {import("../table/table.js").Coach} */
const coach = {
  learn,
  tipFor: () => lesson.tipAfter(game.moves),
  objectTo: (move) => lesson.objectionTo(game.moves, move),
};

applyOptions();
Object.assign(options, { autoDiscard: false, reminder: false });
setStored("guided", true);
const showResult = () => dialog("result").open || dialog("result").showModal();
const table = new TableController(game, coach, showResult);
game.addEventListener("change", () => {
  if (game.over) pause(wantsMotion() ? 2400 : 600).then(showResult);
});
listenToPlayer(table);
