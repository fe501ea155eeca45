// Turns taps, drags and keys into what the player means.

import { byId, contains } from "./dom.js";
import { options } from "./options.js";

// A second tap this soon after a discard or a deal is a slip of the finger.
const DOUBLE_TAP = 250;
const CLICK_DELAY = 1000;
const DRAG_DISTANCE = 10;

/** @param {import("./table.js").Table} table */
export function listenToPointer(table) {
  let guarded = { button: /** @type {Element | null} */ (null), until: 0 };
  let pressed = /** @type {Element | null} */ (null);
  let wasDragged = false;

  /** A tap acts as the finger lifts, a frame or two before the browser would call it a click.
   * @param {HTMLElement} button @param {() => void} act @param {() => unknown} progress */
  function onTap(button, act, progress) {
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
      guarded = { button: progress() === before ? null : button, until: timeStamp + DOUBLE_TAP };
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
  );
  table.board.piles.forEach((button, pile) => {
    onTap(
      button,
      () => table.tapPile(pile),
      () => table.session.moves.length,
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

  /** @param {PointerEvent} event */
  function move(event) {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!event.isPrimary || (!card && Math.hypot(x, y) < DRAG_DISTANCE)) return;
    card ||= table.pickUp(pile);
    if (!card) return;
    onStart();
    table.board.drag(card, x, y);
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    following.abort();
    if (!card) return;
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest(".pile");
    const target = table.board.piles.findIndex((button) => button === under);
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (event.type === "pointercancel") table.putBack();
    else if (target === pile && distance < 3 * DRAG_DISTANCE) table.tapAfterWobble(pile);
    else table.drop(pile, target < 0 ? null : target);
    table.board.release(card);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

/** A key presses the button that names it in `aria-keyshortcuts`. @param {import("./table.js").Table} table */
export function listenToKeys(table) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open], :popover-open")) return;
    if (event.repeat) {
      // A held Enter would otherwise press the stock again and again.
      if (event.key === "Enter") event.preventDefault();
      return;
    }
    const hasModifier = event.ctrlKey || event.metaKey;
    const key = hasModifier ? (event.key === "z" ? "U" : "") : event.key.toUpperCase();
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
