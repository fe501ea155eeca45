import assert from "node:assert/strict";
import { test } from "node:test";

import { setStored } from "../../games/static/games/js/common/storage.js";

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

test("puzzles are stocked once, and again only for someone who plays them", async (t) => {
  setStored("puzzles:/", null);
  const batch = { rating: 1200, rated_attempts: 0, aim: 1200, results: [{ id: "1" }, { id: "2" }] };
  const { mock } = t.mock.method(globalThis, "fetch", async () => globalThis.Response.json(batch));
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const fetchesAfter = async (days) => {
    t.mock.timers.tick(days * 24 * 3600 * 1000);
    await cache.keepStocked();
    return mock.calls.filter(({ arguments: [, { method }] }) => method === "GET").length;
  };
  assert.deepEqual([await fetchesAfter(0), await fetchesAfter(2)], [1, 1]);
  await cache.sendAttempt("1", ["x1"], false);
  assert.equal(await fetchesAfter(0), 2);
});
