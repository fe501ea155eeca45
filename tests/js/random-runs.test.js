import assert from "node:assert/strict";
import { test } from "node:test";

import { legalMoves } from "../../games/static/games/js/cards/rules.js";
import { World } from "./world.js";

const RUNS = 150;
const STEPS = 120;

function stormyWorld(seed) {
  const world = new World({ seed, isDaily: seed % 3 > 0 });
  const { random } = world;
  world.fate = () => (random() < 0.7 ? "ok" : random() < 0.5 ? "request lost" : "answer lost");
  world.latency = () => random() * 2400;
  world.hears = () => random() < 0.5;
  world.mayWait = () => random() < 0.7;
  world.pick = (items) => items[Math.floor(random() * items.length)];
  return world;
}

/** Does something that the tab offers. True if the tab took it as an edit. */
function act(world, tab) {
  const chance = world.random();
  if (tab.over) tab.again();
  else if (tab.mayUndo && chance < 0.25) return tab.undo();
  else if (tab.stuck || (tab.playable && chance > 0.98)) return tab.end();
  else if (tab.playable) return tab.play(world.pick(legalMoves(tab.position)));
  return false;
}

async function calmDown(world, tabs) {
  world.fate = () => "ok";
  for (let turn = 0; turn < 2; turn += 1) {
    for (const tab of tabs) tab.wake();
    await world.pass(60_000);
  }
}

test("two tabs, a bad network, reloads and a rename: every edit ends up stored", async () => {
  let edits = 0;
  for (let seed = 0; seed < RUNS; seed += 1) {
    const world = stormyWorld(seed);
    const tabs = [world.open(), world.open()];
    /** Each game's log as the player last left it. */
    const played = new Map();
    for (let step = 0; step < STEPS; step += 1) {
      const [index, chance] = [world.pick([0, 1]), world.random()];
      const tab = tabs[index];
      if (chance < 0.1) {
        if (chance < 0.02) world.username = `name ${step}`;
        tab.close();
        tabs[index] = world.open();
      } else if (chance < 0.2) {
        tab.wake();
      } else {
        const before = tab.moves;
        if (act(world, tab)) {
          const [{ state }] = [...world.browser.items.values()]
            .map((entry) => JSON.parse(entry))
            .sort((one, other) => other.version - one.version);
          assert.deepEqual(before, played.get(state.id) ?? [], `seed ${seed}: built on an old log`);
          played.set(state.id, tab.moves);
          edits += 1;
        }
      }
      await world.pass(world.random() * 1500);
    }
    tabs.shift().close();
    await calmDown(world, tabs);
    const stored = new Map(world.server.games.map(({ id, moves }) => [id, moves]));
    assert.deepEqual(stored, played, `seed ${seed}`);
    assert.ok(!tabs[0].unsaved, `seed ${seed}`);
  }
  assert.ok(edits > RUNS * 20, `only ${edits} edits were made`);
});

test("two devices: a stored move goes only if its player undid it, and both end on one log", async () => {
  for (let seed = 0; seed < RUNS; seed += 1) {
    const world = stormyWorld(seed);
    const { server } = world;
    server.isDaily = true;
    const browsers = [world.browser, world.newBrowser({ hasStorage: seed % 2 > 0 })];
    const tabs = browsers.map((browser) => world.open(browser));
    const undone = new Set();
    const lost = [];
    const save = server.saveMoves.bind(server);
    server.saveMoves = (id, body) => {
      const before = server.loadGame(id).data.moves;
      const answer = save(id, body);
      const after = server.loadGame(id).data.moves;
      const isGone = !`${after}`.startsWith(`${before}`);
      if (isGone && !undone.has(`${before}`)) lost.push(`${before} became ${after}`);
      return answer;
    };
    for (let step = 0; step < STEPS; step += 1) {
      const [index, chance] = [world.pick([0, 1]), world.random()];
      const before = tabs[index].moves;
      if (chance < 0.05) {
        tabs[index].close();
        tabs[index] = world.open(browsers[index]);
      } else if (chance < 0.2) {
        tabs[index].wake();
      } else if (act(world, tabs[index]) && tabs[index].moves.length < before.length) {
        undone.add(`${before}`);
      }
      await world.pass(world.random() * 1500);
    }
    await calmDown(world, tabs);
    assert.deepEqual(lost, [], `seed ${seed}`);
    for (const { game, moves, unsaved } of tabs) {
      assert.ok(!unsaved, `seed ${seed}`);
      if (game) assert.deepEqual(moves, server.loadGame(game.id).data.moves, `seed ${seed}`);
    }
  }
});
