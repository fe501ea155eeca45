// Caches puzzles in the browser, so that the next one is ready at once, and offline.

import { account, owner } from "../common/account.js";
import { call, newId, siteUrl } from "../common/api.js";
import { post, sendOutbox, waiting } from "../common/outbox.js";
import { getStored, setStored } from "../common/storage.js";

/**
 * @typedef {object} Puzzle As the API gives it.
 * @property {string | null} id Null for a mistake that is practised straight from its review.
 * @property {string | null} game The game in which this mistake was made.
 * @property {string | null} theme
 * @property {number | null} difficulty
 * @property {string} rules
 * @property {string[][]} piles
 * @property {string[]} unseen
 * @property {string[]} answer
 * @property {string[]} [tempting] A puzzle that was cached by release 1.2 lacks it.
 * @property {{played: string[][], better: string[][]}} tables
 * @property {string[]} good_tables
 * @property {string} sentence
 * @property {string} why
 * @property {string} html
 *
 * @typedef {{rating: number, rated_attempts: number, aim: number}} Rating
 *
 * @typedef {object} PuzzleCache What is in the browser's storage.
 * @property {string} account
 * @property {string} language
 * @property {Rating | null} rating
 * @property {Puzzle[]} puzzles
 * @property {string | null} current The id of the puzzle on the table, which is shown again after a reload.
 * @property {number} played How many puzzles were played since the last fetch.
 * @property {number} fetchedAt
 */

// Two sites under different paths of one host share the browser's storage.
const KEY = `puzzles:${siteUrl("")}`;
const ATTEMPTS = "api/v1/puzzles/attempts/";
// A fetch brings 24 puzzles, so at least 18 are there whenever the network goes.
const PLAYED_BETWEEN_FETCHES = 6;
const FRESH_FOR = 24 * 3600 * 1000;

/** The rating of a page that was opened with nobody signed in. @type {Rating | null} */
let visitorsRating = null;
/** The ids of the puzzles played on this page. A fetch that beats their attempts to the
 * server would offer them again. */
const playedHere = new Set();
/** The fetches under way, by theme. @type {Map<string, Promise<boolean>>} */
const fetching = new Map();

/** Reads the cache afresh, since another tab may have changed it. @returns {PuzzleCache} */
function load() {
  const viewer = { account: account(), language: document.documentElement.lang };
  /** @type {PuzzleCache | null} */
  const stored = getStored(KEY);
  if (stored?.language === viewer.language && stored.account === viewer.account) return stored;
  const empty = { ...viewer, rating: null, puzzles: [], current: null, played: 0, fetchedAt: 0 };
  // A visitor's cache holds nothing personal, so whoever signs in next can use it.
  const isVisitors = stored?.language === viewer.language && !stored.account;
  return isVisitors ? { ...stored, ...viewer, fetchedAt: 0 } : empty;
}

/** @param {Partial<PuzzleCache>} changes */
function save(changes) {
  setStored(KEY, { ...load(), ...changes });
}

/** Stores a rating, unless the stored one is newer. @param {Rating} latest */
function saveRating({ rating, rated_attempts, aim }) {
  if (rated_attempts < (storedRating()?.rated_attempts ?? 0)) return;
  // A visitor's page cannot tell whose rating this is, since another tab may have signed in.
  if (!account() && rated_attempts > 0) visitorsRating = { rating, rated_attempts, aim };
  else save({ rating: { rating, rated_attempts, aim } });
}

export const storedRating = () => visitorsRating ?? load().rating;

export const hasUnsentAttempts = () => waiting(ATTEMPTS).length > 0;

/** Whether the cache was fetched for this account, and within a day. */
export const isFresh = () => Date.now() - load().fetchedAt < FRESH_FOR;

/** @param {Puzzle} puzzle @param {string} theme Empty for every theme. */
const hasTheme = (puzzle, theme) => !theme || puzzle.theme === theme;

/** Replaces the stored puzzles of a theme with new ones. With no network, it changes nothing.
 * Resolves to whether the player seems to have been signed out. @param {string} [theme] */
export function fetchPuzzles(theme = "") {
  const request = fetching.get(theme) ?? fetchAndStore(theme).finally(() => fetching.delete(theme));
  fetching.set(theme, request);
  return request;
}

/** @param {string} theme */
async function fetchAndStore(theme) {
  // The answer holds the rating, which must count the attempts that were made offline.
  if (hasUnsentAttempts()) await sendOutbox();
  const url = siteUrl(`api/v1/puzzles/${theme && `?theme=${theme}`}`);
  const answer = await call("GET", url, undefined, owner()).catch(() => null);
  if (answer?.status !== 200) return [401, 403].includes(answer?.status ?? 0);
  const { puzzles, current } = load();
  const staying = puzzles.filter((each) => each.id === current || !hasTheme(each, theme));
  const unsent = waiting(ATTEMPTS).map((/** @type {any} */ attempt) => attempt.puzzle);
  const excluded = new Set([...playedHere, ...unsent, current]);
  const added = answer.data.results.filter(
    (/** @type {Puzzle} */ each) => !excluded.has(each.id) && (account() || !each.game),
  );
  save({ puzzles: [...staying, ...added], played: 0, fetchedAt: Date.now() });
  saveRating(answer.data);
  return false;
}

/** Fetches new puzzles if the cached ones are old or partly used. @param {string} [theme] */
export async function refreshIfStale(theme = "") {
  if (!isFresh() || load().played >= PLAYED_BETWEEN_FETCHES) await fetchPuzzles(theme);
}

/** Keeps puzzles ready for offline use. Someone who plays none keeps their first batch. */
export async function keepStocked() {
  const { puzzles, rating, played, fetchedAt } = load();
  // A batch that was fetched for a visitor says nothing of the named player who then signed in.
  const mayPlay = played > 0 || rating?.rated_attempts || (owner() && !fetchedAt);
  if (puzzles.length === 0 || mayPlay) await refreshIfStale();
}

/**
 * Returns the puzzle that was left unplayed, or else the one that suits the rating best.
 * @param {string} theme @param {boolean} prefersOwn Take one of the player's own mistakes, if one is due.
 */
export function nextPuzzle(theme, prefersOwn) {
  const { puzzles, current } = load();
  const aim = storedRating()?.aim ?? 0;
  const offered = puzzles.filter((each) => hasTheme(each, theme));
  // A player's own mistake has no difficulty, so it comes either first or last.
  const distance = (/** @type {Puzzle} */ { difficulty }) =>
    difficulty === null ? (prefersOwn ? -1 : 1e9) : Math.abs(difficulty - aim);
  const [nearest] = offered.sort((one, other) => distance(one) - distance(other));
  const puzzle = offered.find((each) => each.id === current) ?? nearest;
  if (puzzle) save({ current: puzzle.id });
  return puzzle ?? null;
}

/**
 * Takes a puzzle out of the cache, and has the server judge the first try at it.
 * @param {string} puzzle @param {string[]} moves @param {boolean} looked
 * @returns {Promise<import("../common/api.js").Answer | null>} Null if it waits for the network.
 */
export async function sendAttempt(puzzle, moves, looked) {
  const { puzzles, played } = load();
  playedHere.add(puzzle);
  save({ puzzles: puzzles.filter(({ id }) => id !== puzzle), played: played + 1, current: null });
  const answer = await post(ATTEMPTS, { id: newId(), puzzle, moves, looked });
  // Any page may send this attempt later, so the next refresh must fetch the rating.
  if (!answer) save({ played: PLAYED_BETWEEN_FETCHES });
  else if (answer.status < 300) saveRating(answer.data);
  return answer;
}
