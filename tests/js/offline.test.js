import assert from "node:assert/strict";
import { test } from "node:test";

import { legalMoves } from "../../games/static/games/js/cards/rules.js";
import { World } from "./world.js";

/** A world in which the browser knows the deck, and no request gets through. */
function cutOff(seed = 1) {
  const world = new World({ seed, isDaily: false });
  return Object.assign(world, { knowsDeck: true, username: "Ada", fate: () => "request lost" });
}

async function playOut(world, tab) {
  while (tab.playable) {
    const legal = legalMoves(tab.position);
    tab.play(legal[Math.floor(world.random() ** 3 * legal.length)]);
    await world.pass(300);
  }
  if (tab.stuck) tab.end();
  await world.pass(20_000);
  assert.ok(tab.over);
  return tab.moves.join(" ");
}

const logs = (world) => world.server.games.map(({ moves }) => moves.join(" "));

test("games finished offline are each stored once, over a network that loses messages", async () => {
  for (let seed = 1; seed <= 10; seed += 1) {
    const world = cutOff(seed);
    const tab = world.open();
    const played = [await playOut(world, tab)];
    tab.again();
    played.push(await playOut(world, tab));
    if (seed % 2) tab.close();
    world.fate = () => ["ok", "request lost", "answer lost"][Math.floor(world.random() * 3)];
    for (let turn = 0; turn < 80; turn += 1) {
      world.sendUnsent();
      await world.pass(10_000);
    }
    assert.deepEqual(logs(world).sort(), played.sort(), `seed ${seed}`);
    assert.ok(world.server.games.every(({ status }) => status !== "playing"));
  }
});

test("sending a finished game does not bring it back to the table", async () => {
  const world = cutOff();
  const tab = world.open();
  const log = await playOut(world, tab);
  tab.again();
  world.fate = () => "ok";
  world.sendUnsent();
  await world.pass(5000);
  assert.deepEqual(logs(world), [log]);
  assert.equal(tab.phase, "opening");
});

test("an unsent game waits for the account that played it", async () => {
  const world = cutOff();
  const tab = world.open();
  const log = await playOut(world, tab);
  tab.close();
  for (const [player, expected] of [
    ["player-2", []],
    ["player-1", [log]],
  ]) {
    Object.assign(world, { player, fate: () => "ok" });
    world.sendUnsent();
    await world.pass(5000);
    assert.deepEqual(logs(world), expected);
  }
});

test("a stored page goes on with the game that was begun online", async () => {
  const world = Object.assign(cutOff(), { fate: () => "ok" });
  const tab = world.open();
  tab.play("d");
  await world.pass(1000);
  tab.close();
  const stored = world.open(world.browser, { isStoredPage: true, game: null });
  assert.ok(stored.play("d"));
  assert.equal(stored.dealt.length, 12);
  await world.pass(1000);
  assert.deepEqual(logs(world), ["d d"]);
});

const VISITOR = { player: null, username: null };
const ADA = { player: "player-1", username: "Ada" };
const BOB = { player: "player-2", username: "Bob" };
const openStored = (world) => world.open(world.browser, { isStoredPage: true, game: null });

/** Has each of these players open a page in turn. */
function signIn(world, ...players) {
  for (const player of players) Object.assign(world, player).visit();
}

/** A guest's tab, after one draw that met this fate. */
async function begunAsGuest(fate) {
  const world = Object.assign(cutOff(), { username: null, fate: () => fate });
  const tab = world.open();
  tab.play("d");
  await world.pass(1000);
  return { world, tab };
}

for (const [what, fate, players] of [
  ["takes a name and signs out", "ok", [ADA, VISITOR]],
  ["takes a name and signs out before it is sent", "request lost", [ADA, VISITOR]],
  ["takes a name and gives way to another player", "request lost", [ADA, BOB]],
  ["signs in and out", "ok", [BOB, VISITOR]],
  ["loses their cookie", "ok", [VISITOR]],
]) {
  test(`the next person does not get the game of a guest who ${what}`, async () => {
    const { world, tab } = await begunAsGuest(fate);
    tab.close();
    signIn(world, ...players);
    assert.equal(openStored(world).phase, "opening");
  });
}

test("a guest's tab that stays open saves its game only to the account that they took", async () => {
  const { world, tab } = await begunAsGuest("request lost");
  signIn(world, ADA, BOB);
  tab.play("d");
  world.fate = () => "ok";
  await world.pass(20_000);
  assert.deepEqual([logs(world), tab.saveError], [[], "refused"]);
  tab.close();
  signIn(world, ADA);
  world.sendUnsent();
  await world.pass(5000);
  assert.deepEqual(logs(world), ["d d"]);
});

test("a tab that a player left open does not take up the next person's game", async () => {
  const world = cutOff();
  const left = world.open();
  signIn(world, VISITOR);
  openStored(world).play("d");
  await world.pass(20_000);
  assert.equal(left.phase, "opening");
  assert.deepEqual(openStored(world).moves, ["d"]);
});
