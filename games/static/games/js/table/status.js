// Keeps three notices up to date: the kind of game, whether it is saved, and whether its day closed.

import { siteUrl } from "../common/api.js";
import { afterPaint, byId, make, setText, within } from "../common/dom.js";
import { PREFIX as GAMES } from "../saving/game-store.js";
import { isUnsaved } from "../saving/state.js";
import { blocksCookies, onlyInMemory, storageWarning } from "../common/storage.js";
import { fill } from "../cards/words.js";

// "Saving…" appears only after this many milliseconds, so that quick saves cause no flicker.
const SLOW_SAVE = 1500;
// Practice goes on with no connection, so its notice soon makes way for the cards under it.
const PRACTICE_NOTICE = 6000;

/** Returns the page's language, in the browser's own regional form if it has one, such as en-GB. */
function clockLocale() {
  const { lang } = document.documentElement;
  try {
    return Intl.getCanonicalLocales(
      navigator.languages.find((each) => each.startsWith(lang)) ?? lang,
    );
  } catch {
    // A browser may report a tag that `Intl` refuses, such as en-US@posix.
    return lang;
  }
}

/** @param {number | string} moment */
export const localTime = (moment) =>
  new Date(moment).toLocaleTimeString(clockLocale(), { timeStyle: "short" });

/** Says why the browser cannot store an unsaved game, or returns "" if it can. */
export const gameStorageWarning = () =>
  storageWarning(!onlyInMemory(GAMES).some(({ state }) => isUnsaved(state)));

/**
 * @param {import("../saving/session.js").Session} session
 * @param {import("../saving/session.js").Setup & import("../saving/session.js").Day} setup
 * @param {() => number} now
 */
export function watchStatus(session, setup, now) {
  let hasFinishedOne = false;
  let unsavedSince = 0;
  let failingSince = 0;
  /** The first move of the game on the table was made while the day seemed open. */
  let hasBegunInTime = false;

  function drawDay() {
    hasFinishedOne ||= session.over;
    const closesAt = Date.parse(setup.closesAt ?? "");
    const settlesAt = Date.parse(setup.settlesAt ?? "");
    // A device's clock may have stopped while it slept. If the server made the game a practice
    // game, the day has closed whatever the clock says.
    const closed = now() >= closesAt || (closesAt > 0 && session.game?.kind === "practice");
    const nextKind = hasFinishedOne && setup.kind === "first" ? "retry" : setup.kind;
    const kind = session.game?.kind ?? (closed ? "practice" : nextKind);
    const names = {
      // Translators: Labels the game on the table: the day's first, whose score goes on the board.
      first: pgettext("kind of game", "Ranked"),
      retry: pgettext("kind of game", "Retry"),
      practice: pgettext("kind of game", "Practice"),
    };
    setText(byId("kind"), names[kind]);
    byId("kind").dataset.kind = kind;

    const racing = closed && kind !== "practice" && !session.over;
    byId("closed").toggleAttribute("hidden", !closed);
    if (session.phase === "opening") hasBegunInTime = false;
    if (session.phase === "starting" && !closed) hasBegunInTime = true;
    let reason = gettext("This day is closed.");
    if (racing && now() < settlesAt) {
      const text = gettext("This day is closed. Finish by %(time)s and your game counts.");
      reason = fill(text, { time: localTime(settlesAt) });
    } else if (hasBegunInTime && session.game?.kind === "practice") {
      reason = gettext(
        "Your first move reached the site after the day had closed, so this game is practice.",
      );
    }
    setText(within(byId("closed"), "span"), reason);
    return racing && now() >= settlesAt;
  }

  function noteSaving() {
    unsavedSince = session.unsaved && !session.isWaiting ? unsavedSince || now() : 0;
    failingSince = session.saveError ? failingSince || now() : 0;
    document.body.dataset.saved = String(!session.unsaved);
    // background.js sends the unsaved games, except for this one.
    document.body.dataset.game = session.id ?? "";
  }

  function drawSaving() {
    const reload = { label: gettext("Reload"), href: location.href };
    const warning = gameStorageWarning();
    if (session.saveError === "refused") {
      showNotice(gettext("Not saved: perhaps you were signed out."), reload);
    } else if (blocksCookies()) {
      showNotice(warning, reload);
    } else if (warning && (session.saveError || !navigator.onLine)) {
      showNotice(warning);
    } else if (session.saveError && setup.deck) {
      const text = gettext("No connection. Play on: your game is kept on this device.");
      showNotice(now() - failingSince < PRACTICE_NOTICE ? text : "");
    } else if (session.saveError || !(navigator.onLine || setup.deck || session.over)) {
      const text = gettext("No connection. Your game is kept, but new cards have to wait.");
      const href = siteUrl("practice/?difficulty=easy");
      // Without a service worker, the link would lead to the browser's error page.
      const practice = navigator.serviceWorker?.controller;
      showNotice(text, practice && { label: gettext("Practise meanwhile"), href });
    } else {
      showNotice(unsavedSince && now() - unsavedSince > SLOW_SAVE ? gettext("Saving…") : "");
    }
  }

  function draw() {
    noteSaving();
    drawSaving();
    return drawDay();
  }

  draw();
  session.addEventListener("change", () => {
    noteSaving();
    drawDay();
    // The notice asks the browser about its cookies, which would hold up a move's first frame.
    afterPaint(drawSaving);
  });
  setInterval(() => draw() && session.refresh(), 1000);
}

/** Says how saving is going. The same notice is not drawn again, since it would be read out again.
 * @param {string} text @param {{label: string, href: string} | null} [link] */
function showNotice(text, link) {
  const notice = byId("unsaved");
  if (!link) return setText(notice, text);
  if (notice.textContent === `${text} ${link.label}`) return;
  notice.replaceChildren(`${text} `, Object.assign(make("a", "", link.label), { href: link.href }));
}
