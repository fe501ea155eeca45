// Knows who is signed in on this browser, also on a stored page, which names nobody.

import { getStored } from "./storage.js";

/** @typedef {{id: string, hasName: boolean}} Account */

const page = document.documentElement.dataset;
// Two sites under different paths of one host share the browser's storage.
export const ACCOUNT_KEY = `account:${page.root}`;

/** Whether the page came from the browser's store, because the server did not answer. */
export const isStoredPage = "stored" in page;

/** Returns the account that the server last named, in any tab. @returns {Account} */
export const lastSeen = () => getStored(ACCOUNT_KEY) ?? { id: "", hasName: false };

/** The account for which this page was opened. @type {Account} */
export const openedFor =
  page.account === undefined ? lastSeen() : { id: page.account, hasName: "named" in page };

// A named player's page stays theirs. Any other plays for whoever has signed in since.
const current = () => (openedFor.hasName ? openedFor : lastSeen());

/** Returns an opaque id of the page's player, or "" for a visitor. */
export const account = () => current().id;

/** Returns the id of the account that must get what is played on this page. It is null for a
 * guest, whose games follow them into whichever account they sign in to. */
export const owner = () => (current().hasName ? account() : null);
