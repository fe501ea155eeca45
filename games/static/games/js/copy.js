// Copy buttons. They stay hidden where there is no clipboard: a tap selects the text anyway.

import { byId } from "./dom.js";

for (const button of document.querySelectorAll("button")) {
  const { copies, done = "" } = button.dataset;
  if (!copies || !navigator.clipboard) continue;
  button.hidden = false;
  button.addEventListener("click", () =>
    navigator.clipboard.writeText(byId(copies).textContent ?? "").then(
      () => (button.textContent = done),
      () => getSelection()?.selectAllChildren(byId(copies)),
    ),
  );
}
