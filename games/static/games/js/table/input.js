// Listens for taps, drags and keys, and passes them to the table's controller.

import { byId, contains } from "../common/dom.js";
import { options } from "./options.js";
import { PILES } from "../cards/rules.js";

/** @typedef {import("./table.js").TableController} TableController */

// A second tap within this many milliseconds is taken as an accident. The limit is shorter on a
// pile, because discards come in quick runs and can be undone.
const DOUBLE_TAP = 500;
const DOUBLE_TAP_ON_PILE = 250;
const FINGER_WIDTH = 40;
const CLICK_DELAY = 1000;
const DRAG_DISTANCE = 10;

/** Connects every way of playing to a table. @param {TableController} table */
export function listenToPlayer(table) {
  listenToPointer(table);
  listenToKeys(table);
  ignoreTapsThroughDialogs();
  byId("undo").addEventListener("click", () => table.undo());
  byId("cleared").addEventListener("click", () => table.tapCleared());
  for (const panel of document.querySelectorAll("dialog")) {
    // A click on the backdrop has the dialog as its target, but lies outside its box.
    panel.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      if (target === panel && !contains(panel, x, y)) panel.close();
    });
  }
}

/** @param {TableController} table */
function listenToPointer(table) {
  let guarded = { button: /** @type {Element | null} */ (null), until: 0 };
  let pressed = /** @type {Element | null} */ (null);
  let wasDragged = false;

  /** Calls `act` as the finger lifts, a frame or two before the browser would report a click.
   * If that changes what `progress` returns, taps are ignored for `doubleTap` milliseconds.
   * @param {HTMLElement} button @param {(timeStamp: number) => void} act @param {() => unknown} progress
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
      act(timeStamp);
      guarded = { button: progress() === before ? null : button, until: timeStamp + doubleTap };
    });
    // Keyboards and screen readers send a click with no pointer events before it.
    button.addEventListener("click", ({ detail, timeStamp }) => {
      if (detail === 0 || timeStamp - liftedAt > CLICK_DELAY) act(timeStamp);
    });
    button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  let warnedAt = -Infinity;
  /** Keys may draw in quick runs, but not past a reminder that nobody had time to read.
   * @param {number} timeStamp */
  function tapStock(timeStamp) {
    const hadWarned = table.hasWarnedOfDiscard;
    if (hadWarned && timeStamp - warnedAt < DOUBLE_TAP) return;
    table.tapStock();
    if (!hadWarned && table.hasWarnedOfDiscard) warnedAt = timeStamp;
  }

  onTap(byId("stock"), tapStock, () => Symbol(), DOUBLE_TAP);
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
 * @param {TableController} table @param {number} pile
 * @param {PointerEvent} down @param {() => void} onStart
 */
function followDrag(table, pile, down, onStart) {
  const following = new AbortController();
  const { signal } = following;
  let card = "";
  // A card that is carried off and brought back has been put down again, and not tapped.
  let furthest = 0;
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
    furthest = Math.max(furthest, Math.hypot(x, y));
    table.tableau.drag(card, x, y);
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    following.abort();
    if (!card) return;
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
    const target = table.tableau.piles.findIndex((button) => button === under);
    // A pile's button extends below its cards, so "below the pile" is measured from the cards.
    const { bottom = 0, height = 0 } = boxes[pile] ?? {};
    const middle = bottom - height / 2 + event.clientY - down.clientY;
    const isBelow = middle > Math.max(bottom, boxes[target]?.bottom ?? 0);
    if (event.type === "pointercancel") table.deselect();
    else if (target === pile && furthest < 3 * DRAG_DISTANCE) table.endDragAsTap(pile);
    else table.drop(pile, target < 0 ? null : target, isBelow);
    table.tableau.release(card);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

/** Ignores the second tap of a double tap when the first one opened or closed a dialog. */
function ignoreTapsThroughDialogs() {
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
      // A closing dialog gives the focus to the stock, so a second Enter or Space would draw.
      if (["Enter", " "].includes(event.key)) press(event, -FINGER_WIDTH, -FINGER_WIDTH);
    },
    true,
  );
}

/** Returns the key's character. Where a layout lacks the character, it goes by the key's position:
 * AZERTY's digits need Shift, and a Russian layout has no Latin letters. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const isDigitKey = code.startsWith("Digit") && !/^\d$/.test(key);
  const isOtherScript = code.startsWith("Key") && /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key);
  return isDigitKey || isOtherScript ? code.slice(-1) : key.toUpperCase();
}

/** Makes each key press the button that names it in `aria-keyshortcuts`.
 * @param {TableController} table */
function listenToKeys(table) {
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
    if (key === "ESCAPE") table.deselect();
    if (!options.shortcuts || !/^\w$/.test(key)) return;
    if (key === "T") table.describeTopCards();
    const button = document.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (button instanceof HTMLElement && !button.closest("[inert]")) {
      event.preventDefault();
      button.click();
    }
  });
}
