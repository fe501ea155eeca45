// Makes the Copy buttons work. Without a clipboard they stay hidden, and a tap selects the text.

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
