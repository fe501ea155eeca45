// The replay and review pages: joins their parts.

import { call, ensurePlayer, fetchPart } from "./api.js";
import { byId, pause, readSetup, wantsMotion } from "./dom.js";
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

document.getElementById("branch")?.addEventListener("click", async () => {
  const { url = "", table = "", warning } = byId("branch").dataset;
  if (warning && !confirm(warning)) return;
  const answer = await ensurePlayer()
    .then(() => call("POST", url, { round: viewer.round }))
    .catch(() => null);
  if (answer?.status === 201) location.assign(table);
  else
    byId("caption").textContent =
      answer?.data.detail ?? gettext("The server did not answer. Try again.");
});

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
