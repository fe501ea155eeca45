// Knows who is signed in on this browser, also on a stored page, which names nobody.

import { recall, remember } from "./storage.js";

/** @typedef {{id: string, hasName: boolean}} Account */

const page = document.documentElement.dataset;
// Two sites under different paths of one host share the browser's storage.
const KEY = `account:${page.root}`;

/** Whether the page came from the browser's store, because the server did not answer. */
export const isStoredPage = "stored" in page;

/** @type {Account} */
const known =
  page.account === undefined
    ? (recall(KEY) ?? { id: "", hasName: false })
    : { id: page.account, hasName: "named" in page };

/** Returns an opaque id of the page's player, or "" for a visitor. */
export const account = () => known.id;

/** Returns the id of the account that must get what is played on this page. It is null for a
 * guest, whose games follow them into whichever account they sign in to. */
export const owner = () => (known.hasName ? known.id : null);

/** Remembers the page's player for the stored pages. */
export function noteAccount() {
  if (page.account !== undefined) remember(KEY, known);
}
