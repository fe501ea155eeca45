// The script of every page. It runs before the page's own.

import "../common/translations.js";
import "../common/forms.js";
import { ACCOUNT_KEY, lastSeen, openedFor } from "../common/account.js";
import { handOver } from "./handover.js";
import * as storage from "../common/storage.js";

const { root = "/", account } = document.documentElement.dataset;
if (account !== undefined) {
  handOver(storage, root, lastSeen(), openedFor);
  // If the storage is too full for this account, it must not go on naming the one before.
  if (lastSeen().id !== account) storage.setStored(ACCOUNT_KEY, null);
  storage.setStored(ACCOUNT_KEY, openedFor);
}
// The rest waits until the page has loaded, so that it does not compete with the table's files.
addEventListener("load", () => {
  // With no network the import fails, and the next page tries again.
  setTimeout(() => import("./background.js").catch(() => {}), 300);
});
