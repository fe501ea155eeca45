// Follows a room: asks the server for it again and again, and keeps the server's time.

import { call, siteUrl } from "../common/api.js";
import { byId, make } from "../common/dom.js";

/**
 * @typedef {object} Seat A player in a room.
 * @property {number} id
 * @property {string} player
 * @property {boolean} host
 * @property {boolean} playing Whether they are in the latest deal.
 * @property {boolean} left
 * @property {boolean} finished
 * @property {number} cleared
 * @property {number | null} rank
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {string} url
 * @property {"lobby" | "countdown" | "playing" | "over"} phase
 * @property {number} deal
 * @property {string} now
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {number | null} time_limit
 * @property {number | null} you
 * @property {string | null} game
 * @property {object | null} league
 * @property {Seat[]} players In the order of the standings.
 */

const POLL_IN_PLAY = 600;
const POLL_AT_REST = 1000;
const POLL_WHEN_HIDDEN = 5000;
const LONGEST_RETRY = 4000;
// One lost request is no news.
const FAILURES_UNTIL_OFFLINE = 2;

/** Resolves to the server's answer, or to null if none came. @param {string} code */
export const fetchRoom = (code) =>
  call("GET", siteUrl(`api/v1/rooms/${encodeURIComponent(code)}/`)).catch(() => null);

/** Fires `change` after each answer from the server, and `connection` when `isOffline` changes. */
export class RoomFollower extends EventTarget {
  room;
  /** The room as it was before the latest answer. */
  before;
  isOffline = false;
  #clockError;
  #failures = 0;
  #timer = 0;
  #isAsking = false;
  #isLeaving = false;

  /** @param {Room} room By default, the one that the server put in the page. */
  constructor(room = JSON.parse(byId("room-data").textContent ?? "")) {
    super();
    this.room = this.before = room;
    this.#clockError = Date.parse(room.now) - Date.now();
    for (const name of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(name, () => document.hidden || this.ask());
    }
    this.#askLater();
  }

  /** The reader's own seat, if they have one. */
  get you() {
    return this.room.players.find(({ id }) => id === this.room.you);
  }

  /** Returns the server's time, since a phone's clock may be wrong. */
  now = () => Date.now() + this.#clockError;

  /** Loads a page, by default this one, which the server draws for the room as it is now. */
  load(address = location.pathname) {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    // Unlike a reload, this starts at the top of the page, where the news is.
    if (address === location.pathname) location.replace(address);
    else location.assign(address);
    // If the page does not come, a later answer tries again.
    setTimeout(() => (this.#isLeaving = false), 10_000);
  }

  /** Asks for the room now. */
  async ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    clearTimeout(this.#timer);
    const answer = await fetchRoom(this.room.code);
    this.#isAsking = false;
    // The room has closed, or the reader was removed or signed out. The page will say which.
    if (answer && answer.status !== 200) return this.load();
    this.#failures = answer ? 0 : this.#failures + 1;
    if (this.isOffline !== this.#failures >= FAILURES_UNTIL_OFFLINE) {
      this.isOffline = !this.isOffline;
      this.dispatchEvent(new Event("connection"));
    }
    if (answer) this.#receive(answer.data);
    this.#askLater();
  }

  /** @param {Room} room */
  #receive(room) {
    [this.before, this.room] = [this.room, room];
    // A slow answer makes the server's clock seem behind, so a small step back is not followed.
    const error = Date.parse(room.now) - Date.now();
    if (error > this.#clockError || error < this.#clockError - 5000) this.#clockError = error;
    this.dispatchEvent(new Event("change"));
  }

  #askLater() {
    const { phase, starts_at: startsAt } = this.room;
    let delay = ["countdown", "playing"].includes(phase) ? POLL_IN_PLAY : POLL_AT_REST;
    const untilStart = Date.parse(startsAt ?? "") - this.now();
    if (phase === "countdown" && untilStart > 0) delay = Math.min(delay, untilStart);
    if (this.#failures) delay = Math.min(LONGEST_RETRY, delay * 2 ** this.#failures);
    if (document.hidden) delay = POLL_WHEN_HIDDEN;
    this.#timer = setTimeout(() => this.ask(), delay);
  }
}

/** Has screen readers speak a piece of the room's news. @param {string} text */
export function announce(text) {
  const news = byId("room-news");
  const line = news.appendChild(make("span", "", `${text} `));
  setTimeout(() => line.remove(), 10_000);
}
