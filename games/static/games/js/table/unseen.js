// “Cards to come” lists the cards not yet drawn, which says nothing of their order. It is a panel
// that stays open where there is room, and a dialog elsewhere.

import { afterPaint, byId, dialog, make } from "../common/dom.js";
import { RANKS, SUITS } from "../cards/rules.js";
import { getStored, setStored } from "../common/storage.js";
import { fill, label, listed, rankName, rankOf, suitName } from "../cards/words.js";

const CLOSED = "unseen-closed";
const roomForPanel = matchMedia(
  "(orientation: landscape) and (width >= 64em) and (height >= 36em)",
);

/** Connects the tool, and keeps what it shows true to the game.
 * @param {import("./table.js").TableGame} session */
export function connectUnseen(session) {
  const [button, panel] = [byId("show-unseen"), byId("unseen-panel")];

  /** @param {HTMLElement} list */
  function draw(list) {
    const { dealt } = session;
    if (list.dataset.dealt === String(dealt)) return;
    list.dataset.dealt = String(dealt);
    list.replaceChildren(...unseenCards(dealt));
  }

  function placePanel() {
    panel.hidden = !roomForPanel.matches || Boolean(getStored(CLOSED));
    button.ariaExpanded = roomForPanel.matches ? String(!panel.hidden) : null;
    if (!panel.hidden) draw(panel);
  }

  button.addEventListener("click", () => {
    if (roomForPanel.matches) {
      setStored(CLOSED, !panel.hidden);
      placePanel();
    } else {
      draw(byId("unseen-body"));
      dialog("unseen").showModal();
    }
  });
  session.addEventListener("change", () => {
    if (dialog("unseen").open) draw(byId("unseen-body"));
    // The move's own frame is left to the cards.
    if (!panel.hidden) afterPaint(() => draw(panel));
  });
  roomForPanel.addEventListener("change", placePanel);
  placePanel();
}

/** @param {string[]} dealt */
function unseenCards(dealt) {
  const aces = dealt.filter((card) => card[0] === "A").map(label);
  const seen =
    aces.length > 0
      ? fill(gettext("Aces seen: %(aces)s."), { aces: aces.join(" ") })
      : gettext("No ace seen yet.");
  const count = 52 - dealt.length;
  const left = fill(
    ngettext("%(count)s card is still to come.", "%(count)s cards are still to come.", count),
    { count },
  );
  return [
    make("p", "", seen),
    ...[...SUITS].map((suit) => rowOf(suit, dealt)),
    make("p", "quiet", left),
  ];
}

/** @param {string} suit @param {string[]} dealt */
function rowOf(suit, dealt) {
  const cards = [...RANKS].map((rank) => rank + suit);
  const unseen = cards.filter((card) => !dealt.includes(card));
  const row = make("div", "unseen");
  row.dataset.suit = suit;
  row.setAttribute("role", "img");
  const text = unseen.length > 0 ? gettext("%(suit)s: %(ranks)s") : gettext("%(suit)s: none");
  const values = { suit: suitName(suit), ranks: listed(unseen.map(rankName)) };
  row.setAttribute("aria-label", fill(text, values));
  for (const card of cards) {
    row.appendChild(make("span", "", unseen.includes(card) ? rankOf(card) : "")).translate = false;
  }
  return row;
}
