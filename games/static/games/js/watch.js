// The replay and review pages: joins their parts.

import { call, ensurePlayer, fetchPart, newId } from "./api.js";
import { byId, pause, readSetup, setUsable, wantsMotion } from "./dom.js";
import { applyOptions } from "./options.js";
import { Viewer } from "./viewer.js";

applyOptions();
const viewer = new Viewer(readSetup());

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

const branch = document.getElementById("branch");
if (branch) offerBranch(branch);

async function waitForReview() {
  for (
    let wait = 600;
    document.querySelector("[data-waiting]");
    wait = Math.min(wait * 1.3, 5000)
  ) {
    await pause(wait);
    const html = await fetchPart("?part");
    if (html && !html.includes("data-waiting")) {
      byId("findings").innerHTML = html;
      byId("review-status").textContent = gettext("The review is ready.");
    }
  }
}

waitForReview();
