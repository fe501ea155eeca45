// The “Cards to come” dialog. It lists the cards not yet drawn, which says nothing of their order.

import { byId, dialog, make } from "../common/dom.js";
import { RANKS, SUITS } from "../cards/rules.js";
import { fill, label, listed, rankName, rankOf, suitName } from "../cards/words.js";

/** Opens the dialog, or brings it up to date if it is open. @param {string[]} dealt */
export function showUnseen(dealt) {
  byId("unseen-body").replaceChildren(...unseenCards(dealt));
  if (!dialog("unseen").open) dialog("unseen").showModal();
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
