// The player's options, which are stored in the browser.

import { recall, remember } from "./storage.js";

/** @type {Record<string, boolean>} */
export const options = {
  autoDiscard: false,
  sound: false,
  haptics: true,
  fourColours: false,
  reminder: true,
  shortcuts: true,
  ...recall("options"),
};

export function applyOptions() {
  document.body.classList.toggle("four-colours", options.fourColours);
  document.body.classList.toggle("shortcuts", options.shortcuts);
}

/** Ties each checkbox to the option that it is named for. @param {HTMLElement} form */
export function bindOptions(form) {
  for (const box of form.querySelectorAll("input")) {
    box.checked = options[box.name];
    box.addEventListener("change", () => {
      options[box.name] = box.checked;
      remember("options", options);
      applyOptions();
    });
  }
}
