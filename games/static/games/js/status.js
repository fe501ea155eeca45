// Keeps three notices up to date: the kind of game, whether it is saved, and whether its day closed.

import { byId, make, setText, within } from "./dom.js";
import { fill } from "./words.js";

// "Saving…" appears only after this many milliseconds, so that quick saves cause no flicker.
const SLOW_SAVE = 1500;

/** Returns the page's language, in the browser's own regional form if it has one, such as en-GB. */
function clockLocale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
}

/** @param {number | string} moment */
export const localTime = (moment) =>
  new Date(moment).toLocaleTimeString(clockLocale(), { timeStyle: "short" });

/**
 * @param {import("./session.js").Session} session
 * @param {import("./session.js").Setup} setup
 * @param {() => number} now
 */
export function keepStatus(session, setup, now) {
  let hasFinishedOne = false;
  let unsavedSince = 0;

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
    setText(
      within(byId("closed"), "span"),
      racing && now() < settlesAt
        ? fill(gettext("This day is closed. Finish by %(time)s and your game counts."), {
            time: localTime(settlesAt),
          })
        : gettext("This day is closed."),
    );
    return racing && now() >= settlesAt;
  }

  function drawSaving() {
    unsavedSince = session.unsaved ? unsavedSince || now() : 0;
    const notice = byId("unsaved");
    document.body.dataset.saved = String(!session.unsaved);
    if (session.trouble === "refused") {
      if (notice.querySelector("a")) return;
      const reload = Object.assign(make("a", "", gettext("Reload")), { href: location.href });
      notice.replaceChildren(
        `${gettext("Not saved: perhaps you were signed out, or cookies are off.")} `,
        reload,
      );
    } else if (session.trouble) {
      setText(notice, gettext("Not saved yet. Trying again…"));
    } else {
      setText(notice, unsavedSince && now() - unsavedSince > SLOW_SAVE ? gettext("Saving…") : "");
    }
  }

  function draw() {
    drawSaving();
    return drawDay();
  }

  draw();
  session.addEventListener("change", draw);
  setInterval(() => draw() && session.refresh(), 1000);
}
