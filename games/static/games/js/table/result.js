// The end of a game: the result, sharing, and the wait for the next deal.

import { call, fetchPart, siteUrl } from "../common/api.js";
import { byId, dialog, make, pause, readSetup, wantsMotion } from "../common/dom.js";
import { offerAutoDiscard } from "./options.js";
import { WINNING_SCORE } from "../cards/rules.js";
import { localTime, gameStorageWarning } from "./status.js";
import { getStored, setStored } from "../common/storage.js";
import { fill } from "../cards/words.js";

/**
 * Shows the result when the game ends, and returns a function that opens it again.
 * @param {import("../saving/session.js").Session} session @param {string | null} firstTry
 * @param {() => number} now
 */
export function offerResult(session, firstTry, now) {
  const body = byId("result-body");
  let wasOver = session.over;
  let wasUnsaved = session.unsaved;
  let requests = 0;
  const takeChallenge = followChallenge();

  /** @param {string | null | undefined} id
   * @param {number} [delay] How long the last move is left in view first. */
  async function show(id, delay = 0) {
    const request = ++requests;
    const isUnsent = session.over && session.unsaved;
    const fetched = isUnsent ? null : fetchPart(siteUrl(`games/${id}/result/`));
    const [html] = await Promise.all([fetched, pause(delay)]);
    if (request !== requests) return;
    if (html) body.innerHTML = html;
    else if (isUnsent) body.replaceChildren(unsentResult(session.position));
    else
      body.replaceChildren(
        make(
          "p",
          "",
          gettext("Your game is saved, but its result did not load. Close this and try again."),
        ),
      );
    // A part that few results have brings its own script, so that a first visit does not fetch it.
    for (const part of body.querySelectorAll("[data-module]"))
      import(part.getAttribute("data-module") ?? "").then(
        (module) => module.default(part),
        () => part.remove(),
      );
    offerAutoDiscard(document.getElementById("offer-discards"));
    // The dialog covers the page's notices, such as what became of a guest's game on signing in.
    const notices = [...document.querySelectorAll("#notices p")].map((notice) =>
      Object.assign(notice.cloneNode(true), { className: "note" }),
    );
    body.querySelector(".result-head")?.after(...notices);
    const again = document.getElementById("again");
    if (again && !session.over) again.textContent = gettext("Back to the table");
    if (id !== session.game?.id)
      body.querySelector(".facts")?.prepend(make("span", "", gettext("The game that counts")));
    tick();
    for (const open of document.querySelectorAll("dialog")) open.close();
    // A dialog gives the focus back when it closes, so an element must have it first.
    if (document.activeElement === document.body) byId("stock").focus();
    dialog("result").showModal();
    await fillIn(id, () => request === requests);
  }

  /**
   * Fetches the result again until the worker has measured the game, and swaps in what changed.
   * @param {string | null | undefined} id @param {() => boolean} isStillShown
   */
  async function fillIn(id, isStillShown) {
    for (let wait = 600; wait < 60_000 && body.querySelector("[data-pending]"); wait *= 1.4) {
      await pause(wait);
      const html = await fetchPart(siteUrl(`games/${id}/result/`));
      if (!isStillShown()) return;
      const later = new DOMParser().parseFromString(html ?? "", "text/html");
      for (const part of later.querySelectorAll("[data-live]")) {
        const shown = document.getElementById(part.id);
        if (shown?.outerHTML !== part.outerHTML) shown?.replaceWith(part);
      }
      // The field stays in place, since its text may be selected for copying.
      const text = later.getElementById("share-text")?.textContent;
      if (text) byId("share-text").textContent = text;
    }
  }

  function offerFirstTry() {
    if (session.over && session.game?.kind === "first") firstTry = session.game.id;
    byId("show-first").toggleAttribute("hidden", !firstTry || firstTry === session.game?.id);
  }

  function tick() {
    const countdown = document.getElementById("countdown");
    if (!countdown) return;
    const until = Date.parse(countdown.dataset.until ?? "");
    if (until > now()) {
      const left = new Date(until - now()).toISOString().slice(11, 19);
      countdown.textContent = fill(gettext("Next daily deal in %(left)s, at %(time)s"), {
        left,
        time: localTime(until),
      });
    } else {
      // A bonus deal can be begun only while its day is open.
      document.getElementById("unbegun-deal")?.remove();
      countdown.replaceWith(
        Object.assign(make("a", "", gettext("The next deal is ready")), { href: siteUrl("") }),
      );
    }
  }

  session.addEventListener("change", () => {
    // A game that ended offline has now reached the server, which has more to say of it.
    const isSent = session.over && wasUnsaved && !session.unsaved;
    if (session.over && (!wasOver || isSent)) {
      const won = !wasOver && session.position.cleared === WINNING_SCORE;
      const [afterWin, afterLoss] = wantsMotion() ? [2400, 700] : [1200, 0];
      // The fanned aces of a win are left in view, even where they do not move.
      const delay = won ? afterWin : afterLoss;
      // A challenge's address shows the two games side by side once this one is over.
      const challenge = session.unsaved ? null : takeChallenge();
      if (challenge) setTimeout(() => location.replace(challenge), delay);
      else show(session.game?.id, delay);
    } else if (wasOver && !session.over) {
      // The next game has begun, here or in another tab.
      requests += 1;
      dialog("result").close();
    }
    wasOver = session.over;
    wasUnsaved = session.unsaved;
    offerFirstTry();
  });
  byId("show-first").addEventListener("click", () => show(firstTry));
  body.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest("button")?.id : "";
    if (pressed === "share") shareLiveLink();
    if (pressed === "again") {
      dialog("result").close();
      session.again();
    }
  });
  setInterval(tick, 1000);
  offerFirstTry();
  if (session.over) show(session.game?.id);
  return () => show(session.game?.id);
}

/**
 * Remembers a challenge whose table this is, since its player may finish the deal on another page.
 * Returns a function that gives, once, the address of a challenge that waits for this deal.
 */
function followChallenge() {
  const { isChallenge, startUrl, startBody } = readSetup();
  const deal = JSON.stringify([startUrl, startBody]);
  const own = isChallenge ? location.pathname : null;
  if (own) setStored("challenge", { deal, address: own });
  return () => {
    const waiting = getStored("challenge");
    if (waiting?.deal !== deal) return own;
    setStored("challenge", null);
    return own ?? waiting.address;
  };
}

/** Draws the result of a practice game that ended with no connection.
 * @param {import("../cards/rules.js").Position} position */
function unsentResult(position) {
  const headline =
    position.cleared === WINNING_SCORE
      ? gettext("Aces up! You won.")
      : fill(gettext("Ended with %(cleared)s cleared."), position);
  const note =
    gameStorageWarning() ||
    gettext("Kept on this device. It will be saved to your games when you are back online.");
  const actions = make("div", "actions even");
  actions.append(
    Object.assign(make("a", "button primary", gettext("More practice")), {
      href: siteUrl("practice/"),
    }),
  );
  if (position.cleared < WINNING_SCORE) {
    const again = make("button", "button", gettext("Try again"));
    actions.append(Object.assign(again, { type: "button", id: "again" }));
  }
  const result = make("div", "centred");
  result.append(make("h2", "", headline), make("p", "quiet", note), actions);
  return result;
}

/**
 * Shares the result while the server makes the challenge that it links to. Sharing cannot wait for
 * that, because a browser allows it only straight after a tap.
 */
async function shareLiveLink() {
  const { challenge } = byId("share").dataset;
  const [field, status] = [byId("share-text"), byId("share-status")];
  const text = field.textContent ?? "";
  const asked = challenge ? call("POST", challenge).catch(() => null) : null;
  const [answer] = await Promise.all([asked, share()]);
  if (!challenge) return;
  if (!answer?.data?.url) {
    status.textContent =
      answer?.data?.detail ??
      gettext("No connection, so the link does not work yet. Tap Share again when you have one.");
  } else if (!text.includes(answer.data.url)) {
    // The link was withdrawn after this result was drawn, so the server has made another.
    field.textContent = text.replace(/\S+\/challenge\/\S+/, answer.data.url);
    if (!hasShareSheet()) await share();
    else status.textContent = gettext("That link was withdrawn. Tap Share again for a new one.");
  }
}

const hasShareSheet = () => Boolean(navigator.share) && matchMedia("(pointer: coarse)").matches;

async function share() {
  const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
  const status = byId("share-status");
  try {
    if (hasShareSheet()) {
      await navigator.share({ text: field.value });
    } else {
      await navigator.clipboard.writeText(field.value);
      status.textContent = gettext("Copied. Paste it anywhere.");
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // Over plain HTTP a browser has neither API.
    status.textContent = gettext("Select this text and copy it:");
    field.hidden = false;
    field.focus();
    field.select();
  }
}
