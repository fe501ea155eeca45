import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { lostAfterChoice } from "../../games/static/games/js/cards/rules.js";
import { STANDARD, World, seeded, shuffled } from "./world.js";

const CASES = JSON.parse(readFileSync(new URL("../data/replays.json", import.meta.url), "utf8"));

/** Opens with four spades, of which the first three can go in any order. */
function spadesWorld(options) {
  const opening = ["2S", "3S", "4S", "AS"];
  const deck = [...opening, ...shuffled(seeded(1)).filter((card) => !opening.includes(card))];
  return new World({ deck, ...options });
}

async function play(world, tab, moves) {
  for (const move of moves) {
    assert.ok(tab.play(move), move);
    await world.pass(1000);
  }
}

const logs = (world) => world.server.games.map(({ moves }) => moves.join(" "));

for (const fate of ["request lost", "answer lost"]) {
  test(`a late retry does not replace what another device saved (${fate})`, async () => {
    const world = spadesWorld();
    const phone = world.open();
    await play(world, phone, ["x1"]);
    world.fate = (tab) => (tab === phone ? fate : "ok");
    await play(world, phone, ["x2"]);
    const tablet = world.open(world.newBrowser());
    await play(world, tablet, [...(fate === "request lost" ? ["x2"] : []), "x3"]);
    world.fate = () => "ok";
    await world.pass(20_000);
    assert.deepEqual(logs(world), ["x1 x2 x3"]);
    assert.deepEqual(phone.moves, ["x1", "x2", "x3"]);
  });
}

test("an undo that the network delivers late does not take back the move made again", async () => {
  const world = spadesWorld();
  const tab = world.open();
  await play(world, tab, ["x1"]);
  const sent = [];
  const save = world.server.saveMoves.bind(world.server);
  world.server.saveMoves = (...request) => sent.push(request) && save(...request);
  tab.undo();
  await world.pass(1000);
  await play(world, tab, ["x1"]);
  assert.equal(save(...sent[0]).data.code, "log_conflict");
  assert.deepEqual(logs(world), ["x1"]);
});

for (const [change, log] of [
  [(tab) => tab.undo(), "x1"],
  [(tab) => tab.play("x3"), "x1 x2 x3"],
]) {
  test(`a change made during a slow save is sent as its tab closes (${log})`, async () => {
    const world = spadesWorld();
    const tab = world.open();
    await play(world, tab, ["x1"]);
    world.latency = () => 5000;
    await play(world, tab, ["x2"]);
    assert.ok(change(tab));
    tab.leave();
    tab.close();
    await world.pass(10_000);
    assert.deepEqual(logs(world), [log]);
    const next = world.open();
    await world.pass(20_000);
    assert.deepEqual([next.moves.join(" "), next.unsaved, logs(world)], [log, false, [log]]);
  });
}

test("moves that only add to another device's are saved on top of them", async () => {
  const world = spadesWorld();
  const [phone, tablet] = [world.open(), world.open(world.newBrowser())];
  world.fate = (tab) => (tab === phone ? "request lost" : "ok");
  await play(world, phone, ["x1", "x2", "d"]);
  await play(world, tablet, ["x1"]);
  world.fate = () => "ok";
  await world.pass(20_000);
  assert.deepEqual(logs(world), ["x1 x2 d"]);
});

test("a tab that was not told takes up a closed tab's moves and deal, in place of its own", async () => {
  const world = spadesWorld();
  const [closed, other] = [world.open(), world.open()];
  await play(world, closed, ["x1"]);
  world.hears = () => false;
  world.fate = () => "request lost";
  await play(world, closed, ["x2", "d"]);
  closed.close();
  world.fate = () => "ok";
  assert.equal(other.play("x3"), false);
  await world.pass(5000);
  assert.deepEqual(logs(world), ["x1 x2 d"]);
  assert.equal(other.dealt.length, 8);
});

for (const [what, isStarted, player] of [
  ["choosing a name", true, "player-1"],
  ["choosing a name before the game has started", false, "player-1"],
  ["signing in", true, "player-2"],
]) {
  test(`a guest's unsaved moves outlast ${what}`, async () => {
    const world = spadesWorld();
    const tab = world.open();
    world.fate = (_, name) => (isStarted && name === "startGame" ? "ok" : "request lost");
    await play(world, tab, ["x1", "x2"]);
    tab.close();
    Object.assign(world, { username: "Ada", player, fate: () => "ok" });
    world.open();
    await world.pass(1000);
    assert.deepEqual(logs(world), ["x1 x2"]);
  });
}

test("one player's unsaved moves wait for them, and start nobody else's game", async () => {
  const world = spadesWorld();
  Object.assign(world, { username: "Ada", fate: () => "request lost" });
  const tab = world.open();
  await play(world, tab, ["x1"]);
  tab.close();
  Object.assign(world, { username: "Bob", player: "player-2" });
  assert.equal(world.open().phase, "opening");
  Object.assign(world, { username: "Ada Lovelace", player: "player-1" });
  assert.deepEqual(world.open().moves, ["x1"]);
});

test("a practice start whose answer is lost makes one game", async () => {
  const world = spadesWorld({ isDaily: false });
  const fates = ["answer lost", "answer lost"];
  world.fate = () => fates.shift() ?? "ok";
  await play(world, world.open(), ["x1"]);
  await world.pass(30_000);
  assert.deepEqual(logs(world), ["x1"]);
});

test("a start whose id is a forgotten guest's is made under a new one", async () => {
  const world = spadesWorld();
  const start = world.server.startGame.bind(world.server);
  world.server.startGame = (url, body) =>
    body.id === "id-1" ? { status: 400, data: { code: "invalid" } } : start(url, body);
  await play(world, world.open(), ["x1"]);
  assert.deepEqual(logs(world), ["x1"]);
  assert.equal(world.browser.items.size, 1);
});

test("refreshes that come faster than their answers still show the game as over", async () => {
  const world = spadesWorld();
  const tab = world.open();
  await play(world, tab, ["x1"]);
  world.latency = () => 1200;
  world.server.current.status = "ended";
  for (let second = 0; second < 2; second += 1) {
    tab.refresh();
    await world.pass(1000);
  }
  assert.ok(tab.over);
});

test("saved games are forgotten after a day, and unsaved ones are not", async () => {
  const world = spadesWorld();
  const tab = world.open();
  await play(world, tab, ["x1"]);
  tab.end();
  await world.pass(1000);
  tab.again();
  world.fate = () => "request lost";
  await play(world, tab, ["x2"]);
  tab.close();
  await world.pass(2 * 24 * 3600 * 1000);
  assert.deepEqual(world.open().moves, ["x2"]);
  assert.equal(world.browser.items.size, 1);
});

for (const [what, stored, local, expected] of [
  ["before the game started", null, ["x1", "d"], "x1 d"],
  ["in a running game", ["x1"], ["x1", "x2", "d"], "x1 x2 d"],
  ["after an undo", ["x1"], ["x2"], "x2"],
  ["unless more has been stored since", ["x1", "x2", "x3"], ["x1", "x2"], "x1 x2 x3"],
]) {
  test(`moves that release 1.0 kept are taken up ${what}`, async () => {
    const world = spadesWorld();
    if (stored) world.server.games.push({ id: "old", status: "playing", moves: stored });
    const left = { id: stored && "old", moves: local, finish: false };
    world.browser.items.set('unsaved:[null,"/api/start/",{}]', JSON.stringify(left));
    world.username = "Ada";
    world.open();
    await world.pass(1000);
    assert.deepEqual(logs(world), [expected]);
    assert.ok(![...world.browser.items.keys()].some((key) => key.startsWith("unsaved:")));
  });
}

/** A game that "m43 x4" would have won, after a wrong move to the last round's gap. */
async function atTheLastGap() {
  const { deck, moves } = CASES.find(({ name }) => name.startsWith("48 cleared wins"));
  const log = [...moves.split(" ").slice(0, -2), "m13"];
  const world = new World({ deck: deck.split(" ") });
  const tab = world.open();
  await play(world, tab, log);
  return { world, tab, log };
}

test("a wrong last move is stored, and can be undone even after a reload", async () => {
  const { world, tab, log } = await atTheLastGap();
  assert.deepEqual(world.server.current.moves, log);
  tab.close();
  const reloaded = world.open();
  assert.ok(reloaded.stuck && reloaded.undo());
  await play(world, reloaded, ["m43", "x4"]);
  assert.equal(world.server.current.status, "won");
});

test("Finish ends a game that has no move left", async () => {
  const { world, tab } = await atTheLastGap();
  assert.ok(tab.stuck && tab.end());
  await world.pass(1000);
  assert.equal(tab.game.status, "no_moves");
});

test("a last round without a choice ends the game at once", async () => {
  const { deck, moves } = CASES.find(({ name }) => name.startsWith("twelve deals and no move"));
  const world = new World({ deck: deck.split(" ") });
  const tab = world.open();
  await play(world, tab, moves.split(" "));
  assert.equal(lostAfterChoice(STANDARD, tab.dealt, tab.moves), false);
  assert.equal(tab.game.status, "no_moves");
});

for (const knowsDeck of [false, true]) {
  test(`moves wait for a draw or a pause (${knowsDeck ? "practice" : "daily"})`, async () => {
    const world = Object.assign(spadesWorld(), { knowsDeck, mayWait: () => true });
    const tab = world.open();
    await play(world, tab, ["x1", "x2", "x3"]);
    assert.deepEqual([logs(world), tab.isWaiting], [["x1"], true]);
    await world.pass(5000);
    assert.deepEqual([logs(world), tab.isWaiting], [["x1 x2 x3"], false]);
    tab.undo();
    await play(world, tab, ["d"]);
    assert.deepEqual([logs(world), world.server.current.revision], [["x1 x2 d"], 3]);
  });
}
