// The play page: joins its parts.

import { byId, contains, dialog, readSetup } from "./dom.js";
import { showHint } from "./hints.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { applyOptions, bindOptions } from "./options.js";
import { offerResult } from "./result.js";
import { Session } from "./session.js";
import { keepStatus } from "./status.js";
import { Table } from "./table.js";
import { unseenCards } from "./unseen.js";
import { fill } from "./words.js";

/** @type {import("./session.js").Setup} */
const setup = readSetup();
// The server's time, since a phone's clock may be wrong.
const clockError = Date.parse(setup.now) - Date.now();
const now = () => Date.now() + clockError;

applyOptions();
bindOptions(byId("options"));
const session = new Session(setup);
const table = new Table(session, offerResult(session, now));
keepStatus(session, setup, now);
listenToPointer(table);
listenToKeys(table);

/** @type {Record<string, () => void>} */
const buttons = {
  undo: () => table.undo(),
  cleared: () => table.tapCleared(),
  hint: () => showHint(table),
  "show-options": () => dialog("options").showModal(),
  "show-unseen": () => {
    byId("unseen-body").replaceChildren(...unseenCards(session.dealt));
    dialog("unseen").showModal();
  },
  "show-end": () => {
    if (!session.playable) return;
    const detail = gettext(
      "Its score will be %(cleared)s, the cards cleared so far. This cannot be undone.",
    );
    const isFirstTry = byId("kind").dataset.kind === "first";
    const warning = isFirstTry ? gettext("This is your first try, the one that is ranked.") : "";
    byId("end-detail").textContent = `${warning} ${fill(detail, session.position)}`;
    dialog("end").showModal();
  },
  "confirm-end": () => session.playable && session.end(),
};
for (const [id, act] of Object.entries(buttons)) {
  document.getElementById(id)?.addEventListener("click", act);
}

for (const panel of document.querySelectorAll("dialog")) {
  panel.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    if (target === panel && !contains(panel, x, y)) panel.close();
  });
}
