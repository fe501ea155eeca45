// Draws a position, and glides the cards there from the last one. It knows no rules.

import { make, wantsMotion, within } from "../common/dom.js";
import { pileName, rankOf } from "./words.js";

export const FLIGHT = 280;
const USUAL_HEIGHT = 6;
const BETWEEN_CARDS = 45;
const GLIDE = { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)" };

/** @param {string} card */
export function faceOf(card) {
  const element = make("div", "card");
  Object.assign(element.dataset, { rank: card[0].replace("T", "10"), suit: card[1] });
  element.translate = false;
  element.setAttribute("aria-hidden", "true");
  // The face is in children, which are not styled and painted again when the card moves.
  element.append(make("em", "", rankOf(card)), make("i", ""));
  return element;
}

export class Tableau {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {import("./rules.js").Position | null} */
  #drawn = null;
  /** The flight of a card that `setOff` has dealt ahead of the others. @type {Animation | undefined} */
  #firstFlight;
  #root;
  #stock;
  #cleared;

  /** Cards come from `stock` and go to `cleared`.
   * @param {HTMLElement} root @param {HTMLElement} stock @param {HTMLElement} cleared */
  constructor(root, stock, cleared) {
    this.#root = within(root, ".piles");
    this.#stock = stock;
    this.#cleared = cleared;
    this.piles = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".pile")]);
  }

  /** @param {import("./rules.js").Position} position @param {boolean} [glide] */
  draw(position, glide = true) {
    const before = this.#drawn;
    const moving = glide && before !== null && wantsMotion();
    const isDealt = position.stock < (before?.stock ?? 0);
    const isNew = (/** @type {string} */ card) => !this.#cards.has(card);
    const hasArrivals = position.piles.flat().some(isNew);
    const starts =
      moving && hasArrivals ? this.#startsAt(position, isDealt ? this.#stock : this.#cleared) : [];
    const headStart = Math.min(BETWEEN_CARDS, Number(this.#firstFlight?.currentTime ?? 0));
    this.#takeOff(position, moving);
    position.piles.forEach((cards, pile) => {
      if (String(cards) === String(before?.piles[pile]) && !cards.some(isNew)) return;
      this.piles[pile].setAttribute("aria-label", pileName(position, pile));
      const delay = isDealt ? Math.max(0, pile * BETWEEN_CARDS - headStart) : 0;
      cards.forEach((card, depth) => {
        const element = this.#cards.get(card) ?? this.#add(card);
        if (moving && !element.dataset.pile) this.#flyIn(element, starts[pile], delay);
        else if (moving && element.dataset.pile !== String(pile)) this.#raise(element);
        place(element, pile, depth, cards.length);
      });
    });
    this.#drawn = position;
    this.#firstFlight = undefined;
  }

  /** Sets off only the card that moves first: a discard, or the first card of a draw. That is quick
   * to paint, and it flies on by itself while `draw` does the rest.
   * @param {import("./rules.js").Position} position */
  setOff(position) {
    const [cards] = position.piles;
    const top = cards.at(-1);
    if (top && !this.#cards.has(top)) {
      const [start] = this.#startsAt(position, this.#stock);
      const element = this.#add(top);
      place(element, 0, cards.length - 1, cards.length);
      this.#firstFlight = this.#flyIn(element, start, 0);
    }
    this.#takeOff(position, wantsMotion());
  }

  /** Removes the cards that this position lacks.
   * @param {import("./rules.js").Position} position @param {boolean} moving */
  #takeOff(position, moving) {
    const isRewound = position.stock > (this.#drawn?.stock ?? 0);
    const onTable = new Set(position.piles.flat());
    for (const [card, element] of this.#cards) {
      if (onTable.has(card)) continue;
      this.#cards.delete(card);
      if (moving) this.#flyOut(element, isRewound ? this.#stock : this.#cleared);
      else element.remove();
    }
  }

  /** Sizes the cards for piles as tall as this position's. @param {import("./rules.js").Position} position */
  makeRoomFor({ piles }) {
    const tallest = Math.max(USUAL_HEIGHT, ...piles.map((pile) => pile.length));
    this.#root.style.setProperty("--tallest", String(tallest));
  }

  /** Puts a class on these cards, and takes it off all others.
   * @param {string} name @param {string[]} cards */
  mark(name, cards) {
    for (const [card, element] of this.#cards) element.classList.toggle(name, cards.includes(card));
  }

  /** @param {number[]} piles */
  markTargets(piles) {
    this.piles.forEach((element, pile) => element.classList.toggle("target", piles.includes(pile)));
  }

  /** Returns the box of a pile's top card on the screen, if it has one. @param {number} pile */
  boxOfTop(pile) {
    return this.#cards.get(this.#drawn?.piles[pile].at(-1) ?? "")?.getBoundingClientRect();
  }

  /** @param {string} card */
  shake(card) {
    const offsets = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    if (wantsMotion()) this.#cards.get(card)?.animate(offsets, 240);
  }

  /** @param {string} card @param {number} x @param {number} y */
  drag(card, x, y) {
    const element = this.#cards.get(card);
    element?.classList.add("flying");
    element?.style.setProperty("transform", `translate(${x}px, ${y}px)`);
  }

  /** Lets a dragged card settle where it now belongs. @param {string} card */
  release(card) {
    const element = this.#cards.get(card);
    if (!element) return;
    const { transform } = element.style;
    element.style.transform = "";
    if (wantsMotion()) this.#raise(element, [{ transform }, { transform: "none" }]);
    else element.classList.remove("flying");
  }

  /** @param {string} card */
  #add(card) {
    const element = faceOf(card);
    element.dataset.card = card;
    this.#cards.set(card, element);
    return this.#root.appendChild(element);
  }

  /** Keeps a card above the rest while it moves.
   * @param {HTMLElement} element @param {Keyframe[]} [frames] @param {number} [delay] */
  #raise(element, frames = [], delay = 0) {
    element.classList.add("flying");
    setTimeout(() => element.classList.remove("flying"), GLIDE.duration + delay);
    if (frames.length > 0) return element.animate(frames, { ...GLIDE, delay, fill: "backwards" });
  }

  /** Returns, for each pile, the first keyframe of a card that flies onto it. The piles are measured
   * before they change, since measuring a new card would force a layout.
   * @param {import("./rules.js").Position} position @param {HTMLElement} from */
  #startsAt({ piles }, from) {
    // The outline of a gap lies exactly under a pile's only card.
    const gap = getComputedStyle(this.piles[0], "::before");
    const [top, height, drop, room] = ["top", "height", "--drop", "--room"].map((name) =>
      parseFloat(gap.getPropertyValue(name)),
    );
    return this.piles.map((button, pile) => {
      const { x, y, width } = button.getBoundingClientRect();
      const lower = Math.min(drop * (piles[pile].length - 1), room);
      return shrunkAt(new DOMRect(x, y + top + lower, width, height), from);
    });
  }

  /** @param {HTMLElement} element @param {Keyframe} start @param {number} delay */
  #flyIn(element, start, delay) {
    const frames = [start, { opacity: 1, offset: 0.25 }, { transform: "none", opacity: 1 }];
    return this.#raise(element, frames, delay);
  }

  /** @param {HTMLElement} element @param {HTMLElement} to */
  #flyOut(element, to) {
    // A dragged card has already come part of the way.
    const start = { transform: element.style.transform || "none", opacity: 1 };
    element.style.transform = "";
    // The card is measured before its class changes, to avoid forcing a layout.
    const frames = [
      start,
      { opacity: 1, offset: 0.7 },
      shrunkAt(element.getBoundingClientRect(), to),
    ];
    element.className = "card flying";
    delete element.dataset.card;
    element.animate(frames, { duration: FLIGHT, easing: "ease-in" }).onfinish = () =>
      element.remove();
  }
}

/** @param {HTMLElement} element @param {number} pile @param {number} depth @param {number} count */
function place(element, pile, depth, count) {
  element.dataset.pile = String(pile);
  for (const [name, value] of Object.entries({ pile, depth, count })) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** @param {DOMRect} from A card's box. @param {HTMLElement} button @returns {Keyframe} */
function shrunkAt(from, button) {
  const to = button.getBoundingClientRect();
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return { transform: `translate(${x}px, ${y}px) scale(.45)`, opacity: 0 };
}
