// Puts the advice on a try at a puzzle into sentences, as games/advice.py does for a review.

import { fill, label } from "../cards/words.js";

/** Says what the better play does. Only the server can measure how many cards that is worth.
 * @param {import("./mistakes.js").Advice} advice */
export function sentenceFor({ action, card }) {
  const text = {
    // Translators: To discard is to take a card off the table. It is named by a label, such as Q♥.
    discard: gettext("Discarding %(card)s was better."),
    // Translators: A gap is an empty pile.
    move: gettext("Moving %(card)s to the gap was better."),
    // Translators: To hold a card back is to leave it on the table although it could go.
    hold: gettext("Holding %(card)s back was better."),
    leave: gettext("Leaving %(card)s in place was better."),
  }[action];
  return fill(text, { card: label(card) });
}

/** Says why the better play is better. @param {import("./mistakes.js").Advice} advice */
export function reasonFor({ reason }) {
  const { code, card, other, count = 0, unseen = 0 } = reason;
  const labels = { card: card && label(card), other: other && label(other) };
  return fill(wordingOf(code, count, unseen), { ...labels, count, unseen });
}

/** @param {string} code @param {number} count @param {number} unseen */
function wordingOf(code, count, unseen) {
  switch (code) {
    case "uncovers_and_clears":
      return ngettext(
        "That uncovers %(card)s, and the round clears %(count)s more card.",
        "That uncovers %(card)s, and the round clears %(count)s more cards.",
        count,
      );
    case "clears_more":
      return ngettext(
        "The better play clears %(count)s more card in this round.",
        "The better play clears %(count)s more cards in this round.",
        count,
      );
    case "keeps_high_card":
      return ngettext(
        "Kept on the table, %(card)s can beat %(unseen)s card still to come.",
        "Kept on the table, %(card)s can beat %(unseen)s cards still to come.",
        unseen,
      );
    case "keeps_card_for_buried":
      return gettext(
        "Kept on the table, %(card)s can beat %(other)s if that is uncovered after the last draw.",
      );
    case "ace_closes_pile":
      return count === 0
        ? gettext(
            "An ace never leaves. With %(card)s in the gap, every pile has an ace at its bottom, and there can never be a gap again.",
          )
        : ngettext(
            "An ace never leaves, so a pile with %(card)s at its bottom is never a gap again. That leaves %(count)s pile that can be.",
            "An ace never leaves, so a pile with %(card)s at its bottom is never a gap again. That leaves %(count)s piles that can be.",
            count,
          );
    case "spends_gap":
      return unseen === 0
        ? gettext(
            "No card to come can beat %(card)s, so in the gap it is likely to fill that pile for good.",
          )
        : ngettext(
            "In the gap, %(card)s stays until the %(unseen)s card that can beat it turns up. Left empty, that pile is likelier to be a gap when one is needed.",
            "In the gap, %(card)s stays until one of the %(unseen)s cards that can beat it turns up. Left empty, that pile is likelier to be a gap when one is needed.",
            unseen,
          );
    case "unblocks":
      return unseen === 0
        ? ngettext(
            "No card to come can beat %(card)s, and it was left blocking %(count)s card.",
            "No card to come can beat %(card)s, and it was left blocking %(count)s cards.",
            count,
          )
        : ngettext(
            "The better play takes %(card)s off its pile: %(unseen)s card to come can beat it.",
            "The better play takes %(card)s off its pile: %(unseen)s cards to come can beat it.",
            unseen,
          );
    case "more_gaps":
      return gettext(
        "The better play keeps a pile free, so it can be a gap again when one is needed.",
      );
    case "uncovers_high_card":
      return ngettext(
        "That uncovers %(card)s, which can beat %(unseen)s card still to come.",
        "That uncovers %(card)s, which can beat %(unseen)s cards still to come.",
        unseen,
      );
    case "uncovers_low_card":
      return ngettext(
        "That uncovers %(card)s, which %(unseen)s card still to come can beat.",
        "That uncovers %(card)s, which %(unseen)s cards still to come can beat.",
        unseen,
      );
    default:
      return gettext(
        "The better table clears more cards on average, over many shuffles of the cards to come.",
      );
  }
}
