// Turns taps, drags and keys into what the player means.

import { byId, contains } from "./dom.js";
import { options } from "./options.js";
import { PILES } from "./rules.js";

// A second tap this soon is a slip of the finger. Discards come in quick runs and can be undone,
// so they get the shorter time.
const DOUBLE_TAP = 500;
const DOUBLE_TAP_ON_PILE = 250;
const FINGER_WIDTH = 40;
const CLICK_DELAY = 1000;
const DRAG_DISTANCE = 10;

/** @param {import("./table.js").Table} table */
export function listenToPointer(table) {
  let guarded = { button: /** @type {Element | null} */ (null), until: 0 };
  let pressed = /** @type {Element | null} */ (null);
  let wasDragged = false;

  /** A tap acts as the finger lifts, a frame or two before the browser would call it a click.
   * @param {HTMLElement} button @param {() => void} act @param {() => unknown} progress
   * @param {number} doubleTap */
  function onTap(button, act, progress, doubleTap) {
    let liftedAt = -Infinity;
    button.addEventListener("pointerdown", (event) => {
      pressed = event.isPrimary && event.button === 0 ? button : null;
      wasDragged = false;
    });
    button.addEventListener("pointerup", ({ timeStamp, clientX, clientY }) => {
      const isTap = pressed === button && !wasDragged && contains(button, clientX, clientY);
      [pressed, liftedAt] = [null, timeStamp];
      if (!isTap || (guarded.button === button && timeStamp < guarded.until)) return;
      const before = progress();
      act();
      guarded = { button: progress() === before ? null : button, until: timeStamp + doubleTap };
    });
    // What is left are the clicks of keyboards and screen readers.
    button.addEventListener("click", ({ detail, timeStamp }) => {
      if (detail === 0 || timeStamp - liftedAt > CLICK_DELAY) act();
    });
    button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  onTap(
    byId("stock"),
    () => table.tapStock(),
    () => Symbol(),
    DOUBLE_TAP,
  );
  table.tableau.piles.forEach((button, pile) => {
    onTap(
      button,
      () => table.tapPile(pile),
      () => table.session.moves.length,
      DOUBLE_TAP_ON_PILE,
    );
    button.addEventListener("pointerdown", (down) => {
      if (pressed) followDrag(table, pile, down, () => (wasDragged = true));
    });
  });
}

/**
 * @param {import("./table.js").Table} table @param {number} pile
 * @param {PointerEvent} down @param {() => void} onStart
 */
function followDrag(table, pile, down, onStart) {
  const following = new AbortController();
  const { signal } = following;
  let card = "";
  /** The top cards, as they lay before the drag. @type {(DOMRect | undefined)[]} */
  let boxes = [];

  /** @param {PointerEvent} event */
  function move(event) {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!event.isPrimary || (!card && Math.hypot(x, y) < DRAG_DISTANCE)) return;
    if (!card) boxes = PILES.map((each) => table.tableau.boxOfTop(each));
    card ||= table.pickUp(pile);
    if (!card) return;
    onStart();
    table.tableau.drag(card, x, y);
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    following.abort();
    if (!card) return;
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
    const target = table.tableau.piles.findIndex((button) => button === under);
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    // A pile's button reaches down to the dock, to be easy to tap, so the cards tell where it ends.
    const { bottom = 0, height = 0 } = boxes[pile] ?? {};
    const middle = bottom - height / 2 + event.clientY - down.clientY;
    const isBelow = middle > Math.max(bottom, boxes[target]?.bottom ?? 0);
    if (event.type === "pointercancel") table.putBack();
    else if (target === pile && distance < 3 * DRAG_DISTANCE) table.tapAfterWobble(pile);
    else table.drop(pile, target < 0 ? null : target, isBelow);
    table.tableau.release(card);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

/** The second half of a double tap must not land on what the first half uncovered or opened. */
export function ignoreTapsThroughDialogs() {
  const openDialog = () => document.querySelector("dialog[open]");
  let last = { dialog: openDialog(), x: 0, y: 0, until: 0 };
  let isIgnoring = false;

  /** @param {Event} event */
  function ignore(event) {
    if (!isIgnoring) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Event} event @param {number} x @param {number} y */
  function press(event, x, y) {
    const isSecond =
      event.timeStamp < last.until && Math.hypot(x - last.x, y - last.y) < FINGER_WIDTH;
    isIgnoring = isSecond && openDialog() !== last.dialog;
    if (!isIgnoring) last = { dialog: openDialog(), x, y, until: event.timeStamp + DOUBLE_TAP };
    ignore(event);
  }

  addEventListener("pointerdown", (event) => press(event, event.clientX, event.clientY), true);
  addEventListener("pointerup", ignore, true);
  addEventListener(
    "click",
    (event) => event.timeStamp < last.until + CLICK_DELAY && ignore(event),
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      isIgnoring = false;
      // These press whatever has the focus, which a closing dialog hands to the stock.
      if (["Enter", " "].includes(event.key)) press(event, -FINGER_WIDTH, -FINGER_WIDTH);
    },
    true,
  );
}

/** The key's label, or its place where the layout has no such label: AZERTY's digits need Shift,
 * and a Russian layout has no Latin letters. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const isDigitKey = code.startsWith("Digit") && !/^\d$/.test(key);
  const isOtherScript = code.startsWith("Key") && /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key);
  return isDigitKey || isOtherScript ? code.slice(-1) : key.toUpperCase();
}

/** A key presses the button that names it in `aria-keyshortcuts`.
 * @param {{putBack: () => void, tellTopCards: () => void}} table */
export function listenToKeys(table) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open], :popover-open")) return;
    if (event.repeat) {
      // A held Enter would otherwise press the stock again and again.
      if (event.key === "Enter") event.preventDefault();
      return;
    }
    const hasModifier = event.ctrlKey || event.metaKey;
    const pressed = keyOf(event);
    const key = hasModifier ? (pressed === "Z" && !event.shiftKey ? "U" : "") : pressed;
    if (key === "ESCAPE") table.putBack();
    if (!options.shortcuts || !/^\w$/.test(key)) return;
    if (key === "T") table.tellTopCards();
    const button = document.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (button instanceof HTMLElement) {
      event.preventDefault();
      button.click();
    }
  });
}
