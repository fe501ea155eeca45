// The entry point of the replay and review pages.

import { call, ensurePlayer, fetchPart, newId } from "../common/api.js";
import { byId, pause, readSetup, setText, setUsable, wantsMotion } from "../common/dom.js";
import { applyOptions } from "../table/options.js";
import { listRounds, markRound } from "./rounds.js";
import { Viewer } from "./viewer.js";
import { fill } from "../cards/words.js";

applyOptions();
const branch = document.getElementById("branch");
const roundList = document.getElementById("round-list");
const game = readSetup();
if (roundList) listRounds(roundList, game);
const viewer = new Viewer(game, (round) => {
  if (roundList) markRound(roundList, round);
  const text = gettext("Play on from the start of round %(round)s");
  if (branch) setText(branch, fill(text, { round }));
});

document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (steps && !event.altKey && event.target !== byId("scrub")) viewer.stepBy(steps);
});

/** Opens a round's lesson, or else keeps the open one, and puts the viewer at that round.
 * @param {string} [round] */
function openLesson(round) {
  const lessons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-lesson-of]")]);
  round ??= lessons.find((lesson) => !lesson.hidden)?.dataset.lessonOf;
  if (round === undefined) return;
  for (const lesson of lessons) lesson.hidden = lesson.dataset.lessonOf !== round;
  for (const mark of document.querySelectorAll("[data-lesson]")) {
    mark.setAttribute("aria-pressed", String(mark.getAttribute("data-lesson") === round));
  }
  viewer.goToRound(Number(round));
}

openLesson();

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-round], [data-lesson]") : null;
  if (!(button instanceof HTMLElement)) return;
  const { round, moves, lesson } = button.dataset;
  if (lesson) return openLesson(lesson);
  byId("screen").scrollIntoView({ block: "nearest", behavior: wantsMotion() ? "smooth" : "auto" });
  viewer.showRound(Number(round), moves?.split(" ").filter(Boolean));
});

/** Makes the button start a practice game at the viewer's round. @param {HTMLElement} button */
function offerBranch(button) {
  const { url = "", table = "", warning } = button.dataset;
  /** Each round has its own game id, so that repeating a request cannot start a second game.
   * @type {Record<number, string>} */
  let ids = {};
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true" || (warning && !confirm(warning))) return;
    setUsable(button, false);
    const { round } = viewer;
    const body = { round, id: (ids[round] ??= newId()) };
    const answer = await ensurePlayer()
      .then(() => call("POST", url, body))
      .catch(() => null);
    if (answer?.status === 201) return location.assign(`${table}?game=${answer.data.id}`);
    setUsable(button, true);
    byId("caption").textContent =
      answer?.data.detail ?? gettext("The server did not answer. Try again.");
  });
  // The browser's Back button may restore the page with this button still disabled.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    ids = {};
    setUsable(button, true);
  });
}

if (branch) offerBranch(branch);

/** Polls for a review that is still being worked out, and shows it when it is ready. */
async function waitForReview() {
  for (
    let wait = 400;
    document.querySelector("[data-waiting]");
    wait = Math.min(wait * 1.2, 3000)
  ) {
    await pause(wait);
    const html = await fetchPart("?part");
    if (!html || html.includes("data-waiting")) continue;
    byId("choices").innerHTML = html;
    openLesson();
  }
}

waitForReview();
