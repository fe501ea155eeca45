// The player's options, which are stored in the browser.

import { byId, within } from "../common/dom.js";
import { getStored, setStored } from "../common/storage.js";

/** @type {Record<string, boolean>} */
export const options = {
  autoDiscard: false,
  sound: false,
  haptics: true,
  fourColours: false,
  reminder: true,
  shortcuts: true,
  ...getStored("options"),
};

export function applyOptions() {
  document.body.classList.toggle("four-colours", options.fourColours);
  document.body.classList.toggle("shortcuts", options.shortcuts);
}

/** Reveals the offer of automatic discards, once, unless the player has found that option.
 * @param {HTMLElement | null} offer */
export function offerAutoDiscard(offer) {
  if (!offer || getStored("offered") || "autoDiscard" in { ...getStored("options") }) return;
  setStored("offered", true);
  offer.hidden = false;
  offer.addEventListener("change", () => within(byId("options"), "[name=autoDiscard]").click());
}

/** Ties each checkbox to the option that it is named for, in every tab. @param {HTMLElement} form */
export function bindOptions(form) {
  const boxes = form.querySelectorAll("input");

  function load() {
    Object.assign(options, getStored("options"));
    for (const box of boxes) box.checked = options[box.name];
    applyOptions();
  }

  for (const box of boxes) {
    box.addEventListener("change", () => {
      options[box.name] = box.checked;
      // Only this option is written, so that what another tab has chosen stays.
      setStored("options", { ...getStored("options"), [box.name]: box.checked });
      applyOptions();
    });
  }
  addEventListener("storage", ({ key }) => key?.endsWith(":options") && load());
  // A page that comes back with the Back button has missed the storage events.
  addEventListener("pageshow", load);
  load();
}
