// The script of every page. It runs before the page's own.

import "./translations.js";
import "./forms.js";
import { noteAccount } from "./account.js";

noteAccount();
// The rest waits until the page has loaded, so that it does not compete with the table's files.
addEventListener("load", () => {
  // With no network the import fails, and the next page tries again.
  setTimeout(() => import("./background.js").catch(() => {}), 300);
});
