// Decides whose the browser's games and puzzle attempts are when its player changes.
//
// What a guest or a visitor plays has no `owner`, because it follows them into the account that
// they sign up or sign in to. From then on it is that account's, and nobody else is shown it.

/** @typedef {import("../common/account.js").Account} Account */

/**
 * Gives an owner to what has none, and forgets what only the player who has left was doing.
 * @param {Pick<import("../saving/game-store.js").Storage, "listStored" | "setStored">} storage
 * @param {string} root The site's path. @param {Account} before @param {Account} now
 */
export function handOver({ listStored, setStored }, root, before, now) {
  const hasLeft = before.id && before.id !== now.id && (before.hasName || !now.id);
  const named = [before, now].find(({ hasName }) => hasName);
  const games = listStored("game:").filter(([, { table }]) => table.startsWith(`["${root}api/`));
  for (const [key, entry] of [...games, ...listStored(`outbox:${root}:`)]) {
    // A guest whose cookie is gone takes along the games that the server has stored for them.
    const owner = named?.id ?? (hasLeft && entry.state?.game && before.id);
    if (!owner || entry.owner) continue;
    // A full storage may refuse the longer entry, and must not then keep the one with no owner.
    setStored(key, null);
    setStored(key, { ...entry, owner });
  }
  if (hasLeft) for (const key of ["challenge", "undone", `puzzles:${root}`]) setStored(key, null);
}
