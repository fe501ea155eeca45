// Simulates browsers, a network and a server in one process, on a clock that the test controls.

import { handOver } from "../../games/static/games/js/site/handover.js";
import * as rules from "../../games/static/games/js/cards/rules.js";
import { Session } from "../../games/static/games/js/saving/session.js";
import { sendUnsentGames } from "../../games/static/games/js/saving/unsent.js";

export const STANDARD = { mayDealOverDiscard: true, mayMoveLoneCard: false };
const PATIENCE = 8000;

/** Lets settled promises run their course. */
const settled = () => new Promise((resolve) => globalThis.setImmediate(resolve));

/** Numbers from 0 to 1 that a seed fixes. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function shuffled(random) {
  const cards = [...rules.SUITS].flatMap((suit) => [...rules.RANKS].map((rank) => rank + suit));
  return cards
    .map((card) => [random(), card])
    .sort(([one], [other]) => one - other)
    .map(([, card]) => card);
}

/** The API's contract for one player on one deal. */
class Server {
  games = [];

  constructor(deck, isDaily) {
    Object.assign(this, { deck, isDaily });
  }

  get current() {
    return this.games.findLast((game) => game.status === "playing") ?? this.games.at(-1);
  }

  told(game) {
    const dealt = this.deck.slice(0, rules.cardsDealtBy(game.moves));
    return structuredClone({ ...game, dealt });
  }

  startGame(_url, { id }) {
    const repeated = this.games.find((game) => game.id === id);
    if (repeated) return { status: 201, data: this.told(repeated) };
    if (this.isDaily && this.current?.status === "playing") {
      return this.#refuse("game_in_progress", this.current);
    }
    this.games.push({ id, status: "playing", moves: [], revision: 0 });
    return { status: 201, data: this.told(this.games.at(-1)) };
  }

  loadGame(id) {
    return { status: 200, data: this.told(this.games.find((game) => game.id === id)) };
  }

  saveMoves(id, { moves, base, revision, finish, keep_open }) {
    const game = this.games.find((game) => game.id === id);
    const isRepeat = `${moves}` === `${game.moves}`;
    if (game.status !== "playing") {
      return isRepeat ? this.loadGame(id) : this.#refuse("game_over", game);
    }
    const keepsDeals = rules.throughLastDeal(game.moves).every((move, at) => move === moves[at]);
    const isCurrent = `${base}` === `${game.moves}` && revision === game.revision;
    if (!keepsDeals || !(isRepeat || isCurrent)) {
      return this.#refuse("log_conflict", game);
    }
    const position = rules.replay(STANDARD, this.deck, moves);
    game.moves = [...moves];
    game.revision = (game.revision ?? 0) + (isRepeat ? 0 : 1);
    if (position.cleared === rules.WINNING_SCORE) game.status = "won";
    else if (rules.legalMoves(position).length > 0) game.status = finish ? "ended" : "playing";
    else if (finish || !keep_open) game.status = "no_moves";
    return this.loadGame(id);
  }

  #refuse(code, game) {
    return { status: 409, data: { code, game: this.told(game) } };
  }
}

export class World {
  now = 1e12;
  username = null;
  player = "player-1";
  /** Whether a tab deals the cards itself, as it does in numbered practice. */
  knowsDeck = false;
  /** Decides each request's fate: "ok", "request lost" or "answer lost". */
  fate = () => "ok";
  latency = () => 50;
  /** Whether a tab is told at once of another's write. A frozen one is not. */
  hears = () => true;
  /** Whether the moves between draws may wait, as they may not in a room or near a deadline. */
  mayWait = () => false;
  #timers = [];
  #lastArrival = 0;
  #ids = 0;

  constructor({ seed = 1, deck, isDaily = true } = {}) {
    this.random = seeded(seed);
    this.server = new Server(deck ?? shuffled(this.random), isDaily);
    this.browser = this.newBrowser();
  }

  newBrowser({ hasStorage = true } = {}) {
    return { items: new Map(), tabs: new Set(), hasStorage, account: { id: "", hasName: false } };
  }

  /** Opens a tab. `tab.close()` ends it, though a request that has left still arrives. */
  open(browser = this.browser, changes = {}) {
    const { server } = this;
    const setup = {
      switches: STANDARD,
      opening: server.deck.slice(0, 4),
      deck: this.knowsDeck ? server.deck : undefined,
      game: server.current ? server.told(server.current) : null,
      startUrl: "/api/start/",
      startBody: {},
      player: this.player,
      username: this.username,
    };
    let tab = null;
    let isClosed = false;
    const after = (delay, act) => this.#at(this.now + delay, () => isClosed || act());
    tab = new Session(
      { ...setup, ...changes },
      this.#effects(browser, after, () => tab),
    );
    browser.tabs.add(tab);
    tab.close = () => {
      isClosed = true;
      browser.tabs.delete(tab);
    };
    return tab;
  }

  /** Does what any page does for the games that are on no table. */
  sendUnsent() {
    const after = (delay, act) => this.#at(this.now + delay, act);
    const effects = this.#effects(this.browser, after, () => null);
    sendUnsentGames({ api: "/api/" }, effects);
  }

  /** Does what site.js does when a page loads, and returns the page's `owner`. */
  visit(browser = this.browser) {
    const account = { id: this.player ?? "", hasName: Boolean(this.username) };
    handOver(this.#storageOf(browser), "/", browser.account, account);
    browser.account = account;
    return () => [account, browser.account].find(({ hasName }) => hasName)?.id ?? null;
  }

  #effects(browser, after, sender) {
    const { server } = this;
    const request =
      (name) =>
      (...details) =>
        new Promise((resolve, reject) => {
          const fate = this.fate(sender(), name);
          const sent = structuredClone(details);
          const isAnothers = details[2] && details[2] !== this.player;
          const fail = () => after(this.random() < 0.2 ? PATIENCE : 10, () => reject(new Error()));
          if (fate === "request lost") return fail();
          // Requests arrive in the order in which they left. Answers come back in any.
          this.#lastArrival = Math.max(this.#lastArrival, this.now + this.latency() / 2);
          this.#at(this.#lastArrival, () => {
            const answer = isAnothers ? { status: 403, data: {} } : server[name](...sent);
            if (fate === "answer lost") fail();
            else after(this.latency() / 2, () => resolve(answer));
          });
        });
    return {
      server: {
        ensurePlayer: async () => {},
        startGame: request("startGame"),
        saveMoves: request("saveMoves"),
        loadGame: request("loadGame"),
      },
      storage: this.#storageOf(browser),
      owner: this.visit(browser),
      now: () => Math.floor(this.now),
      after,
      mayWait: () => this.mayWait(),
      random: this.random,
      newId: () => `id-${++this.#ids}`,
    };
  }

  async pass(milliseconds) {
    const end = this.now + milliseconds;
    await settled();
    for (;;) {
      this.#timers.sort((one, other) => one.time - other.time);
      if (!(this.#timers[0]?.time <= end)) break;
      const timer = this.#timers.shift();
      this.now = timer.time;
      timer.act();
      await settled();
    }
    this.now = end;
  }

  #at(time, act) {
    const timer = { time, act };
    this.#timers.push(timer);
    return () => (this.#timers = this.#timers.filter((other) => other !== timer));
  }

  #storageOf({ items, tabs, hasStorage }) {
    return {
      listStored: (prefix) =>
        [...items]
          .filter(([key]) => key.startsWith(prefix))
          .map(([key, value]) => [key, JSON.parse(value)]),
      setStored: (key, value) => {
        if (!hasStorage) return;
        if (value === null) items.delete(key);
        else items.set(key, JSON.stringify(value));
        for (const tab of tabs) {
          if (this.hears(tab)) this.#at(this.now + 1, () => tabs.has(tab) && tab.followTabs());
        }
      },
    };
  }
}
