// The replay and review pages: joins their parts.

import { call, ensurePlayer, fetchPart, newId } from "./api.js";
import { byId, pause, readSetup, setText, setUsable, wantsMotion } from "./dom.js";
import { applyOptions } from "./options.js";
import { Viewer } from "./viewer.js";
import { fill } from "./words.js";

applyOptions();
const branch = document.getElementById("branch");
const viewer = new Viewer(readSetup(), (round) => {
  const text = gettext("Play on from the start of round %(round)s");
  if (branch) setText(branch, fill(text, { round }));
});

document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (steps && !event.altKey && event.target !== byId("scrub")) viewer.stepBy(steps);
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-round]") : null;
  if (!(button instanceof HTMLElement)) return;
  const { round, moves, caption } = button.dataset;
  byId("screen").scrollIntoView({ block: "nearest", behavior: wantsMotion() ? "smooth" : "auto" });
  viewer.showRound(Number(round), moves?.split(" ").filter(Boolean), caption);
});

/** @param {HTMLElement} button */
function offerBranch(button) {
  const { url = "", table = "", warning } = button.dataset;
  /** One id a round, so that asking again after a lost answer starts no second game.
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
  // Back may bring the page back just as it was left.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    ids = {};
    setUsable(button, true);
  });
}

if (branch) offerBranch(branch);

/** The review comes in two halves. A part that has not changed is left alone, with its focus. */
async function waitForReview() {
  const isWaiting = () => document.querySelector("[data-waiting]");
  for (let wait = 400; isWaiting(); wait = Math.min(wait * 1.2, 3000)) {
    await pause(wait);
    const html = (await fetchPart("?part")) ?? "";
    for (const part of new DOMParser().parseFromString(html, "text/html").body.children) {
      const shown = document.getElementById(part.id);
      if (shown && shown.innerHTML !== part.innerHTML) shown.innerHTML = part.innerHTML;
    }
  }
}

waitForReview();
