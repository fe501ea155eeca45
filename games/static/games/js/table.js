// What a tap means, and what the table says back.

import { Tableau } from "./tableau.js";
import { learn, tipFor } from "./coach.js";
import { byId, setText, setUsable, within } from "./dom.js";
import { options } from "./options.js";
import * as rules from "./rules.js";
import * as words from "./words.js";

/** @typedef {{text: string, tone?: "refusal" | "tip", cards?: string[], gaps?: number[], stock?: boolean, reminds?: boolean}} Remark */

export class Table {
  /** The pile whose top card is lifted. @type {number | null} */
  #lifted = null;
  #liftedBeforeDrag = /** @type {number | null} */ (null);
  #reminded = false;
  /** @type {Remark | null} */
  #remark = null;
  #stockAnnounced;
  #showResult;

  /** @param {import("./session.js").Session} session @param {() => void} showResult */
  constructor(session, showResult) {
    this.session = session;
    this.#showResult = showResult;
    this.tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
    const greeting = byId("message").textContent?.trim();
    this.#remark = greeting ? { text: greeting } : null;
    this.#stockAnnounced = session.position.stock;
    session.addEventListener("change", () => this.#changed());
    session.addEventListener("overtaken", () => {
      this.#forget();
      if (!session.over) this.say({ text: gettext("This game went on in another window.") });
    });
    this.#draw();
  }

  /** @param {number} pile */
  tapPile(pile) {
    if (!this.session.playable) return;
    const { position } = this.session;
    const lifted = this.#lifted;
    if (!rules.topOf(position, pile)) {
      if (lifted !== null) this.#move(lifted, pile);
      else this.say({ text: gettext("Tap a top card first, and then this gap."), tone: "tip" });
    } else if (lifted === pile) {
      if (rules.beaterOf(position, pile) === undefined) this.putBack();
      else this.#discard(pile);
    } else if (rules.gapsFor(position, pile).length > 0) {
      this.#lift(pile);
    } else {
      this.#discard(pile);
    }
  }

  tapCleared() {
    if (this.session.playable && this.#lifted !== null) this.#discard(this.#lifted);
  }

  tapStock() {
    if (this.session.over) return this.#showResult();
    if (this.session.stuck) return void this.session.end();
    if (!this.session.playable) return;
    const { position } = this.session;
    const cards = rules.discardable(position).map((pile) => rules.topOf(position, pile));
    const card = cards.length > 0 && words.label(cards[0]);
    this.#lifted = null;
    if (position.stock === 0) {
      this.say({
        text: gettext("The stock is empty, but there is still a move."),
        tone: "refusal",
      });
    } else if (card && !position.rules.mayDealOverDiscard) {
      const text = words.fill(gettext("%(card)s must go before a deal under these rules."), {
        card,
      });
      this.say({ text, tone: "refusal", cards });
    } else if (card && options.reminder && !this.#reminded) {
      const text = words.fill(gettext("%(card)s can still go. Deal again to leave it."), { card });
      this.say({ text, tone: "tip", cards, reminds: true });
    } else {
      this.#play("d");
    }
  }

  undo() {
    if (this.session.mayUndo) {
      this.#forget();
      if (!this.session.undo()) return;
      this.#announce(`${gettext("Undone.")} ${words.topCards(this.session.position)}`);
    } else if (this.session.playable && this.session.moves.length > 0) {
      this.say({ text: gettext("A deal cannot be undone."), tone: "refusal" });
    }
  }

  /** Starts a drag. Gives the card, or nothing. @param {number} pile */
  pickUp(pile) {
    const card = this.session.playable ? rules.topOf(this.session.position, pile) : "";
    if (card) {
      this.#liftedBeforeDrag = this.#lifted;
      this.#lifted = pile;
      this.#draw();
    }
    return card;
  }

  /** A drag too short to be meant as one. @param {number} pile */
  tapAfterWobble(pile) {
    this.#lifted = this.#liftedBeforeDrag;
    this.tapPile(pile);
  }

  /** Off the piles, below them, or onto a card of its suit, is a discard.
   * @param {number} source @param {number | null} column @param {boolean} isBelow */
  drop(source, column, isBelow) {
    const { position, playable } = this.session;
    const suitOf = (/** @type {number} */ pile) => rules.topOf(position, pile)[1];
    // A card that cannot go, dropped short of a gap, was meant for the gap.
    const fellShort =
      rules.beaterOf(position, source) === undefined &&
      rules.gapsFor(position, source).some((gap) => gap === column);
    const target = isBelow && !fellShort ? null : column;
    if (!playable || this.#lifted !== source || target === source) this.putBack();
    else if (target === null || suitOf(target) === suitOf(source)) this.#discard(source);
    else this.#move(source, target);
  }

  putBack() {
    this.#forget();
    this.#draw();
  }

  tellTopCards() {
    const { position } = this.session;
    this.say({ text: `${words.topCards(position)} ${words.dealsLeft(position)}.` });
  }

  /** @param {Remark} remark */
  say(remark) {
    this.#remark = remark;
    this.#reminded ||= Boolean(remark.reminds);
    this.#announce(remark.text);
    this.#draw();
  }

  /** @param {number} pile */
  #lift(pile) {
    const { position } = this.session;
    const text =
      rules.beaterOf(position, pile) === undefined
        ? gettext("Tap a gap to move %(card)s there.")
        : gettext("Tap %(card)s again to discard it, or tap a gap to move it.");
    this.#lifted = pile;
    this.say({ text: words.fill(text, { card: words.label(rules.topOf(position, pile)) }) });
  }

  /** @param {number} pile */
  #discard(pile) {
    const { position } = this.session;
    const card = rules.topOf(position, pile);
    if (rules.beaterOf(position, pile) === undefined) this.#refuse(card, words.whyItStays(card));
    else this.#play(rules.discardOf(pile));
  }

  /** @param {number} source @param {number} target */
  #move(source, target) {
    const { position } = this.session;
    if (rules.gapsFor(position, source).includes(target)) this.#play(rules.moveOf(source, target));
    else
      this.#refuse(rules.topOf(position, source), words.whyItCannotMove(position, source, target));
  }

  /** @param {string} card @param {string} text */
  #refuse(card, text) {
    this.#lifted = null;
    this.say({ text, tone: "refusal" });
    this.tableau.shake(card);
  }

  /** @param {string} move */
  #play(move) {
    const happened = words.whatHappened(this.session.position, move);
    this.#forget();
    learn(move);
    if (!this.session.play(move) || move === "d") return;
    const next = this.#closingRemark()?.text ?? words.topCards(this.session.position);
    this.#announce(`${happened} ${next}`);
  }

  #forget() {
    this.#lifted = this.#remark = null;
    this.#reminded = false;
  }

  #changed() {
    const { position } = this.session;
    if (this.#stockAnnounced !== position.stock) {
      this.#stockAnnounced = position.stock;
      this.#announce(`${words.topCards(position)} ${words.dealsLeft(position)}.`);
    }
    this.#draw();
  }

  /** @param {string} text */
  #announce(text) {
    // A new node is read out even when its words are the same as the last.
    byId("spoken").replaceChildren(words.spoken(text));
  }

  #draw() {
    const { position, playable } = this.session;
    const lifted = playable ? this.#lifted : null;
    const remark = playable ? (this.#remark ?? tipFor(position)) : this.#closingRemark();
    this.tableau.draw(position);
    this.tableau.mark("lifted", lifted === null ? [] : [rules.topOf(position, lifted)]);
    this.tableau.mark("marked", remark?.cards ?? []);
    this.tableau.markTargets(
      lifted === null ? (remark?.gaps ?? []) : rules.gapsFor(position, lifted),
    );
    setText(byId("message"), remark?.text ?? "");
    byId("message").className = remark?.tone ?? "";
    const mayDiscard = lifted !== null && rules.beaterOf(position, lifted) !== undefined;
    byId("cleared").classList.toggle("target", mayDiscard);
    byId("stock").classList.toggle("marked", Boolean(remark?.stock));
    this.#drawDock();
  }

  /** @returns {Remark | null} */
  #closingRemark() {
    const { position, game, stuck, mayUndo } = this.session;
    if (game?.voided) return { text: gettext("This game was voided, and does not count.") };
    if (game?.timed_out) {
      const text = gettext(
        "Time ran out: the day’s deadline ended this game with %(cleared)s cleared.",
      );
      return { text: words.fill(text, position) };
    }
    if (stuck && mayUndo) {
      const text = gettext("No moves left. Undo to try another way, or finish with %(cleared)s.");
      return { text: words.fill(text, position), tone: "tip" };
    }
    if (position.cleared === rules.WINNING_SCORE) return { text: gettext("Aces up! You won.") };
    if (game?.status === "ended")
      return { text: words.fill(gettext("Ended with %(cleared)s cleared."), position) };
    if (rules.legalMoves(position).length > 0) return null;
    return { text: words.fill(gettext("No moves. You cleared %(cleared)s."), position) };
  }

  #drawDock() {
    const { position, over, dealing, mayUndo, playable, stuck } = this.session;
    const [stock, cleared] = [byId("stock"), byId("cleared")];
    setText(within(cleared, "b"), String(position.cleared));
    cleared.style.setProperty("--cleared", String(position.cleared));
    const action = position.stock > 0 ? gettext("Deal") : gettext("Last round");
    setText(within(stock, "b"), over ? gettext("Result") : stuck ? gettext("Finish") : action);
    setText(within(stock, "span"), over || stuck ? "" : words.dealsLeft(position));
    stock.classList.toggle("spent", position.stock === 0 && !over && !stuck);
    stock.classList.toggle("over", over || stuck);
    byId("undo").classList.toggle("target", stuck && mayUndo);
    stock.setAttribute("aria-busy", String(dealing));
    setUsable(byId("undo"), mayUndo);
    setUsable(byId("show-end"), playable);
    setUsable(document.getElementById("hint"), playable);
  }
}
