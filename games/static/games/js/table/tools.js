// Opens the dialogs of the table's tools, and keeps an open one true to the game behind it.

import { byId, dialog, setText } from "../common/dom.js";
import { bindOptions } from "./options.js";
import { connectUnseen } from "./unseen.js";
import { fill } from "../cards/words.js";

/** Connects Options, Cards to come and End game. @param {import("./table.js").TableGame} session */
export function connectTools(session) {
  function describeEnding() {
    const text =
      byId("kind").dataset.kind === "first"
        ? gettext("This is the game that counts. Its score will be %(cleared)s, for good.")
        : gettext("Its score will be %(cleared)s, the cards cleared so far.");
    setText(byId("end-detail"), fill(text, session.position));
  }

  bindOptions(byId("options"));
  byId("show-options").addEventListener("click", () => dialog("options").showModal());
  connectUnseen(session);
  byId("show-end").addEventListener("click", () => {
    if (!session.playable) return;
    describeEnding();
    dialog("end").showModal();
  });
  byId("confirm-end").addEventListener("click", () => session.end());
  // Automatic discards, a slow draw and another tab all change the game while a dialog is open.
  session.addEventListener("change", () => {
    if (!dialog("end").open) return;
    if (session.playable) describeEnding();
    else dialog("end").close();
  });
}
