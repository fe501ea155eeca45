// Turns the player's taps and drags into moves, and shows the position and any message.

import { Tableau } from "../cards/tableau.js";
import { AutoDiscard } from "./autodiscard.js";
import { drawDock } from "./dock.js";
import { afterPaint, byId, wantsMotion } from "../common/dom.js";
import { signal } from "./effects.js";
import { drawMessage, endMessage, noteOnHolding } from "./messages.js";
import { options } from "./options.js";
import * as rules from "../cards/rules.js";
import * as words from "../cards/words.js";

/** @typedef {import("./messages.js").Message} Message */
/**
 * What a table needs of a game: a `Session` or a `LocalGame`. `dealLabel` renames the stock, and
 * `winText` replaces the message at 48 cleared.
 * @typedef {Pick<import("../saving/session.js").Session, "addEventListener" | "game" | "dealt" | "moves"
 *   | "position" | "over" | "playable" | "stuck" | "dealing" | "mayUndo" | "play" | "undo" | "end"
 * > & {dealLabel?: string, winText?: string}} TableGame
 */
/**
 * @typedef {object} Coach Gives a page's own advice: a newcomer's tips, a lesson or a puzzle.
 * @property {(position: rules.Position) => Message | null} tipFor
 * @property {(move: string) => void} [learn] Is told of each move that the player makes.
 * @property {(move: string) => string | null} [objectTo] Gives a reason to refuse a legal move.
 */

/**
 * Plays a game on the page's table. input.js calls its `tap…` and drag methods, and it draws the
 * table again whenever the game fires `change`.
 */
export class TableController {
  /** The pile whose top card is selected, and drawn lifted. @type {number | null} */
  #selected = null;
  #selectedBeforeDrag = /** @type {number | null} */ (null);
  /** The gap that the last tap filled, which a player may still tap from habit. */
  #justFilled = /** @type {number | null} */ (null);
  /** The player has been told that a draw would leave a discard, so the next tap draws. */
  #hasWarnedOfDiscard = false;
  /** The message that replaces the coach's tip until the next move. @type {Message | null} */
  #message = null;
  /** The size of the stock when the table was last read out. A change means new cards. */
  #announcedStock;
  #showResult;
  #coach;
  #autoDiscard;
  #wasWon;
  /** True while a discard is being played, so that its card is drawn before the rest. */
  #isDiscarding = false;

  /** @param {TableGame} session @param {Coach} coach @param {() => void} showResult */
  constructor(session, coach, showResult) {
    this.session = session;
    this.#coach = coach;
    this.#autoDiscard = new AutoDiscard(session, (pile) => this.#discard(pile));
    this.#wasWon = session.position.cleared === rules.WINNING_SCORE;
    this.#showResult = showResult;
    this.tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
    this.#announcedStock = session.position.stock;
    session.addEventListener("change", () => this.#onChange());
    session.addEventListener("replaced", () => {
      this.#resetInput();
      this.#autoDiscard.stop();
      if (!session.over)
        this.showMessage({ text: gettext("This game went on in another window.") });
    });
    this.#draw();
  }

  get hasWarnedOfDiscard() {
    return this.#hasWarnedOfDiscard;
  }

  /** Plays a top card that has one place to go, and selects one that has several. A tap on a gap
   * moves the selected card there. @param {number} pile */
  tapPile(pile) {
    if (!this.session.playable) return;
    const { position } = this.session;
    const selected = this.#selected;
    const onlyGap = rules.onlyGapFor(position, pile);
    if (!rules.topOf(position, pile)) {
      if (selected !== null) this.#move(selected, pile);
      else this.showMessage({ text: gettext("Tap the top card that you want here."), tone: "tip" });
    } else if (selected === pile) {
      if (rules.beaterOf(position, pile) === undefined) this.deselect();
      else this.#discard(pile);
    } else if (onlyGap !== undefined && selected === null && !this.#autoDiscard.mayMisleadTap) {
      this.#play(rules.moveOf(pile, onlyGap));
      if (rules.topOf(this.session.position, onlyGap)) this.#justFilled = onlyGap;
    } else if (rules.gapsFor(position, pile).length > 0) {
      this.#select(pile);
    } else if (pile === this.#justFilled && rules.beaterOf(position, pile) === undefined) {
      this.showMessage({ text: gettext("With one gap, one tap moves a card. Undo puts it back.") });
    } else {
      this.#discard(pile);
    }
  }

  /** Discards the selected card, after a tap on the discard pile. */
  tapCleared() {
    if (this.session.playable && this.#selected !== null) this.#discard(this.#selected);
  }

  /** Draws four cards. When no move is left, the same button finishes and shows the result. */
  tapStock() {
    if (this.session.over) return this.#showResult();
    if (this.session.stuck) return void this.session.end();
    // A draw cannot be undone, so it waits until automatic discards have finished.
    if (!this.session.playable || this.#autoDiscard.isBusy) return;
    this.#selected = null;
    const objection = this.#objectionToDraw();
    if (objection) this.showMessage(objection);
    else this.#play("d");
  }

  undo() {
    if (this.session.mayUndo) {
      this.#resetInput();
      this.#autoDiscard.undone();
      if (!this.session.undo()) return;
      signal("undo");
      const undone = gettext("Undone.");
      this.#announce(`${undone} ${words.topCards(this.session.position)}`);
    } else if (this.session.playable && this.session.moves.length > 0) {
      this.showMessage({ text: gettext("A draw cannot be undone."), tone: "refusal" });
    }
  }

  /** Starts dragging a pile's top card, and returns it, or "" if none can be picked up.
   * @param {number} pile */
  pickUp(pile) {
    const card = this.session.playable ? rules.topOf(this.session.position, pile) : "";
    if (card) {
      this.#selectedBeforeDrag = this.#selected;
      this.#selected = pile;
      this.#draw();
    }
    return card;
  }

  /** Treats a drag that went almost nowhere as a tap. @param {number} pile */
  endDragAsTap(pile) {
    this.#selected = this.#selectedBeforeDrag;
    this.tapPile(pile);
  }

  /** Ends a drag. A card dropped off the piles, below them or on its own suit is discarded.
   * @param {number} source @param {number | null} column The pile under the pointer, if any.
   * @param {boolean} isBelow Whether the card is below that pile's cards. */
  drop(source, column, isBelow) {
    const { position, playable } = this.session;
    const suitOf = (/** @type {number} */ pile) => rules.topOf(position, pile)[1];
    // A card that cannot be discarded, and is dropped just below a gap, was meant for that gap.
    const fellShort =
      rules.beaterOf(position, source) === undefined &&
      rules.gapsFor(position, source).some((gap) => gap === column);
    const target = isBelow && !fellShort ? null : column;
    if (!playable || this.#selected !== source || target === source) this.deselect();
    else if (target === null || suitOf(target) === suitOf(source)) this.#discard(source);
    else this.#move(source, target);
  }

  /** Clears the selection and the message. */
  deselect() {
    this.#resetInput();
    this.#draw();
  }

  /** Lists the top cards, for a player who uses a screen reader. */
  describeTopCards() {
    this.showMessage({ text: words.overview(this.session.position) });
  }

  /** Shows a message, and has screen readers speak it. @param {Message} message */
  showMessage(message) {
    this.#message = message;
    this.#hasWarnedOfDiscard ||= Boolean(message.warnsOfDiscard);
    this.#announce(message.text);
    this.#draw();
  }

  /** Returns why a tap on the stock does not draw, or null if it does. @returns {Message | null} */
  #objectionToDraw() {
    const { position, moves } = this.session;
    if (position.stock === 0) {
      const text = gettext("All the cards are drawn, but there is still a move.");
      return { text, tone: "refusal" };
    }
    const cards = rules.discardable(position).map((pile) => rules.topOf(position, pile));
    if (cards.length === 0) return null;
    const card = words.label(cards[0]);
    if (!position.rules.mayDealOverDiscard) {
      const text = gettext("%(card)s must go before a draw under these rules.");
      return { text: words.fill(text, { card }), tone: "refusal", cards };
    }
    if (this.#hasWarnedOfDiscard) return null;
    if (rules.holdingMayPay(position)) {
      // A player who is used to automatic discards may draw before noticing that they stopped.
      if (!options.autoDiscard || moves.at(-1) !== "d") return null;
      const text = gettext("You choose the discards in this round. Draw again to discard nothing.");
      return { text, tone: "tip", warnsOfDiscard: true };
    }
    if (!options.reminder) return null;
    const text = words.fill(gettext("%(card)s can still go. Draw again to leave it."), { card });
    return { text, tone: "tip", cards, warnsOfDiscard: true };
  }

  /** @param {number} pile */
  #select(pile) {
    const { position } = this.session;
    const text =
      rules.beaterOf(position, pile) === undefined
        ? gettext("Tap a gap to move %(card)s there.")
        : gettext("Tap %(card)s again to discard it, or tap a gap to move it.");
    this.#selected = pile;
    this.showMessage({
      text: words.fill(text, { card: words.label(rules.topOf(position, pile)) }),
    });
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

  /** Shakes a card, and says why its move is refused. @param {string} card @param {string} text */
  #refuse(card, text) {
    this.#selected = null;
    this.showMessage({ text, tone: "refusal", about: card });
    this.tableau.shake(card);
    signal("refusal");
  }

  /** Makes a legal move, unless the coach objects. @param {string} move */
  #play(move) {
    const objection = this.#coach.objectTo?.(move);
    if (objection)
      return this.#refuse(
        move === "d" ? "" : rules.topOf(this.session.position, rules.pilesOf(move)[0]),
        objection,
      );
    const happened = words.whatHappened(this.session.position, move);
    this.#resetInput();
    this.#coach.learn?.(move);
    this.#autoDiscard.played(move);
    this.#isDiscarding = move[0] === "x";
    const isPlayed = this.session.play(move);
    this.#isDiscarding = false;
    if (!isPlayed) return;
    if (!this.#wasWon) afterPaint(() => signal(move[0]));
    if (move === "d") return;
    const next = endMessage(this.session)?.text ?? words.topCards(this.session.position);
    this.#announce(`${happened} ${next}`);
  }

  #resetInput() {
    this.#selected = this.#message = this.#justFilled = null;
    this.#hasWarnedOfDiscard = false;
  }

  #onChange() {
    const { position, moves } = this.session;
    const isWon = position.cleared === rules.WINNING_SCORE;
    if (isWon && !this.#wasWon) signal("win");
    this.#wasWon = isWon;
    const isDealt = position.stock < this.#announcedStock && moves.at(-1) === "d";
    if (this.#isDiscarding || (isDealt && wantsMotion())) this.#drawFirstCardFirst();
    else this.#draw();
    if (this.#announcedStock !== position.stock) {
      this.#announcedStock = position.stock;
      this.#announce(`${words.overview(position)} ${noteOnHolding(position)?.text ?? ""}`.trim());
    }
  }

  /** Sets a move's first card off, and draws the rest a frame later, which a slow phone shows sooner. */
  #drawFirstCardFirst() {
    this.#autoDiscard.plan(false);
    // The stock stays down until all its cards are out, as it does while they come from the server.
    if (!this.#isDiscarding) byId("stock").setAttribute("aria-busy", "true");
    this.tableau.setOff(this.session.position);
    afterPaint(() => this.#draw());
  }

  /** Has screen readers speak a text, once the next frame is out of the way. @param {string} text */
  #announce(text) {
    // Replacing the node makes screen readers speak even if the text has not changed.
    afterPaint(() => byId("spoken").replaceChildren(words.spoken(text)));
  }

  #draw() {
    const { position, playable } = this.session;
    const selected = playable ? this.#selected : null;
    this.#autoDiscard.plan(selected !== null);
    const tip = () =>
      this.#autoDiscard.isBusy ? null : (this.#coach.tipFor(position) ?? noteOnHolding(position));
    const message = playable ? (this.#message ?? tip()) : endMessage(this.session);
    this.tableau.draw(position);
    this.tableau.makeRoomFor(position);
    byId("tableau").classList.toggle("won", this.#wasWon);
    byId("main").classList.toggle("begun", this.session.moves.length > 0);
    this.tableau.mark("lifted", selected === null ? [] : [rules.topOf(position, selected)]);
    this.tableau.mark("marked", message?.cards ?? []);
    this.tableau.markTargets(
      selected === null ? (message?.gaps ?? []) : rules.gapsFor(position, selected),
    );
    drawMessage(message, position);
    const mayDiscard = selected !== null && rules.beaterOf(position, selected) !== undefined;
    byId("cleared").classList.toggle("target", mayDiscard);
    byId("stock").classList.toggle("marked", Boolean(message?.stock));
    drawDock(this.session);
  }
}
