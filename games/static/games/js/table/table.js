// Turns the player's taps and drags into moves, and shows the position and any message.

import { Tableau } from "../cards/tableau.js";
import { AutoDiscard } from "./autodiscard.js";
import { drawDock } from "./dock.js";
import { afterPaint, byId, setText } from "../common/dom.js";
import { signal } from "./effects.js";
import { options } from "./options.js";
import * as rules from "../cards/rules.js";
import * as words from "../cards/words.js";

/**
 * @typedef {object} Remark A message under the cards, and what it highlights.
 * @property {string} text
 * @property {"refusal" | "tip"} [tone]
 * @property {string} [about] A card to point at without highlighting it.
 * @property {string[]} [cards]
 * @property {number[]} [gaps]
 * @property {boolean} [stock]
 * @property {boolean} [reminds] It warns of a discard, so the next tap on the stock may draw.
 */
/**
 * What a table needs of a game: a `Session` or a `LocalGame`. `dealLabel` renames the stock.
 * @typedef {Pick<import("../saving/session.js").Session, "addEventListener" | "game" | "dealt" | "moves"
 *   | "position" | "over" | "playable" | "stuck" | "dealing" | "mayUndo" | "play" | "undo" | "end"
 * > & {dealLabel?: string}} Play
 */
/**
 * @typedef {object} Coach
 * @property {(position: rules.Position) => Remark | null} tipFor
 * @property {(move: string) => void} [learn] Is told of each move that the player makes.
 * @property {(move: string) => string | null} [objectTo] Gives a reason to refuse a legal move.
 */

export class TableController {
  /** The pile whose top card is lifted. @type {number | null} */
  #lifted = null;
  #liftedBeforeDrag = /** @type {number | null} */ (null);
  #reminded = false;
  /** @type {Remark | null} */
  #remark = null;
  #stockAnnounced;
  #showResult;
  #coach;
  #auto;
  #wasWon;
  #isDiscarding = false;

  /** @param {Play} session @param {Coach} coach @param {() => void} showResult */
  constructor(session, coach, showResult) {
    this.session = session;
    this.#coach = coach;
    this.#auto = new AutoDiscard(session, (pile) => this.#discard(pile));
    this.#wasWon = session.position.cleared === rules.WINNING_SCORE;
    this.#showResult = showResult;
    this.tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
    this.#stockAnnounced = session.position.stock;
    session.addEventListener("change", () => this.#changed());
    session.addEventListener("overtaken", () => {
      this.#forget();
      this.#auto.stop();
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
    // A draw cannot be undone, so it waits until automatic discards have finished.
    if (!this.session.playable || this.#auto.isBusy) return;
    const { position } = this.session;
    const cards = rules.discardable(position).map((pile) => rules.topOf(position, pile));
    const card = cards.length > 0 && words.label(cards[0]);
    this.#lifted = null;
    if (position.stock === 0) {
      this.say({
        text: gettext("All the cards are drawn, but there is still a move."),
        tone: "refusal",
      });
    } else if (card && !position.rules.mayDealOverDiscard) {
      const text = words.fill(gettext("%(card)s must go before a draw under these rules."), {
        card,
      });
      this.say({ text, tone: "refusal", cards });
    } else if (card && rules.holdingMayPay(position)) {
      // A player who is used to automatic discards may draw before noticing that they stopped.
      const isHabit = options.autoDiscard && this.session.moves.at(-1) === "d" && !this.#reminded;
      const text = gettext(
        "The discards are up to you in this round. Draw again to hold them all.",
      );
      if (isHabit) this.say({ text, tone: "tip", reminds: true });
      else this.#play("d");
    } else if (card && options.reminder && !this.#reminded) {
      const text = words.fill(gettext("%(card)s can still go. Draw again to leave it."), { card });
      this.say({ text, tone: "tip", cards, reminds: true });
    } else {
      this.#play("d");
    }
  }

  undo() {
    if (this.session.mayUndo) {
      this.#forget();
      this.#auto.undone();
      if (!this.session.undo()) return;
      signal("undo");
      const undone = gettext("Undone.");
      this.#announce(`${undone} ${words.topCards(this.session.position)}`);
    } else if (this.session.playable && this.session.moves.length > 0) {
      this.say({ text: gettext("A draw cannot be undone."), tone: "refusal" });
    }
  }

  /** Starts dragging a pile's top card, and returns it, or "" if none can be picked up.
   * @param {number} pile */
  pickUp(pile) {
    const card = this.session.playable ? rules.topOf(this.session.position, pile) : "";
    if (card) {
      this.#liftedBeforeDrag = this.#lifted;
      this.#lifted = pile;
      this.#draw();
    }
    return card;
  }

  /** Treats a drag that went almost nowhere as a tap. @param {number} pile */
  tapAfterWobble(pile) {
    this.#lifted = this.#liftedBeforeDrag;
    this.tapPile(pile);
  }

  /** Ends a drag. A card dropped off the piles, below them or on its own suit is discarded.
   * @param {number} source @param {number | null} column @param {boolean} isBelow */
  drop(source, column, isBelow) {
    const { position, playable } = this.session;
    const suitOf = (/** @type {number} */ pile) => rules.topOf(position, pile)[1];
    // A card that cannot be discarded, and is dropped just below a gap, was meant for that gap.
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
    this.say({ text: words.overview(position) });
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
    this.say({ text, tone: "refusal", about: card });
    this.tableau.shake(card);
    signal("refusal");
  }

  /** @param {string} move */
  #play(move) {
    const objection = this.#coach.objectTo?.(move);
    if (objection)
      return this.#refuse(
        move === "d" ? "" : rules.topOf(this.session.position, rules.pilesOf(move)[0]),
        objection,
      );
    const happened = words.whatHappened(this.session.position, move);
    this.#forget();
    this.#coach.learn?.(move);
    this.#auto.played(move);
    this.#isDiscarding = move[0] === "x";
    const isPlayed = this.session.play(move);
    this.#isDiscarding = false;
    if (!isPlayed) return;
    if (!this.#wasWon) afterPaint(() => signal(move[0]));
    if (move === "d") return;
    const next = this.#closingRemark()?.text ?? words.topCards(this.session.position);
    afterPaint(() => this.#announce(`${happened} ${next}`));
  }

  #forget() {
    this.#lifted = this.#remark = null;
    this.#reminded = false;
  }

  #changed() {
    const { position } = this.session;
    if (this.#stockAnnounced !== position.stock) {
      this.#stockAnnounced = position.stock;
      this.#announce(`${words.overview(position)} ${noteOnHolding(position)?.text ?? ""}`.trim());
    }
    const isWon = position.cleared === rules.WINNING_SCORE;
    if (isWon && !this.#wasWon) signal("win");
    this.#wasWon = isWon;
    this.#draw();
  }

  /** @param {string} text */
  #announce(text) {
    // Replacing the node makes screen readers speak even if the text has not changed.
    byId("spoken").replaceChildren(words.spoken(text));
  }

  #draw() {
    const { position, playable } = this.session;
    const lifted = playable ? this.#lifted : null;
    this.#auto.plan(lifted !== null);
    if (this.#isDiscarding) {
      // On a slow phone, the card leaves a frame sooner if the rest is drawn afterwards.
      this.tableau.takeOff(position);
      afterPaint(() => this.#draw());
      return;
    }
    const tip = () =>
      this.#auto.isBusy ? null : (this.#coach.tipFor(position) ?? noteOnHolding(position));
    const remark = playable ? (this.#remark ?? tip()) : this.#closingRemark();
    this.tableau.draw(position);
    this.tableau.makeRoomFor(position);
    byId("tableau").classList.toggle("won", this.#wasWon);
    byId("main").classList.toggle("begun", this.session.moves.length > 0);
    this.tableau.mark("lifted", lifted === null ? [] : [rules.topOf(position, lifted)]);
    this.tableau.mark("marked", remark?.cards ?? []);
    this.tableau.markTargets(
      lifted === null ? (remark?.gaps ?? []) : rules.gapsFor(position, lifted),
    );
    drawRemark(remark, position);
    const mayDiscard = lifted !== null && rules.beaterOf(position, lifted) !== undefined;
    byId("cleared").classList.toggle("target", mayDiscard);
    byId("stock").classList.toggle("marked", Boolean(remark?.stock));
    drawDock(this.session);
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
}

/** Explains why discards are not taken, and bring no reminder, just before the last draw.
 * @param {rules.Position} position @returns {Remark | null} */
function noteOnHolding(position) {
  const hasAid = options.autoDiscard || options.reminder;
  if (!hasAid || !rules.holdingMayPay(position) || rules.discardable(position).length === 0)
    return null;
  return {
    text: gettext("Holding a high card can pay now, so each discard is your choice."),
  };
}

/** @param {Remark | null} remark @param {rules.Position} position */
function drawRemark(remark, position) {
  const message = byId("message");
  const card = remark?.about ?? remark?.cards?.[0];
  const pile = card ? position.piles.findIndex((cards) => cards.includes(card)) : remark?.gaps?.[0];
  setText(message, remark?.text ?? "");
  message.className = remark?.tone ?? "";
  message.style.setProperty("--at", String(pile ?? 0));
  if (remark?.stock || pile !== undefined)
    message.dataset.pointsAt = remark?.stock ? "stock" : "pile";
  else delete message.dataset.pointsAt;
}
