import assert from "node:assert/strict";
import { test } from "node:test";

const dataset = { root: "/", account: "ada", named: "" };
globalThis.document = { documentElement: { lang: "en", dataset }, cookie: "" };
const cache = await import("../../games/static/games/js/puzzles/cache.js");

test("the rating follows attempts that were made offline", async (t) => {
  let [isOnline, attempts] = [true, 0];
  t.mock.method(globalThis, "fetch", async (_url, { method }) => {
    if (!isOnline) throw new TypeError("Failed to fetch");
    if (method === "POST") attempts += 1;
    const rating = { rating: 1200 + 10 * attempts, rated_attempts: attempts, aim: 1200 };
    return globalThis.Response.json({ ...rating, results: [] });
  });
  await cache.fetchPuzzles();
  isOnline = false;
  assert.equal(await cache.sendAttempt("7", ["x1"], false), null);
  isOnline = true;
  await cache.refreshIfStale();
  assert.deepEqual([attempts, cache.storedRating().rating], [1, 1210]);
});
