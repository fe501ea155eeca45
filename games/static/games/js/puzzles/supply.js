// Keeps a supply of puzzles in the browser, so that the next one is ready at once, and offline.

import { account, owner } from "../common/account.js";
import { call, newId, siteUrl } from "../common/api.js";
import { post, waiting } from "../common/outbox.js";
import { recall, remember } from "../common/storage.js";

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
 * @property {string[]} [tempting] A supply that was stored by release 1.2 lacks it.
 * @property {{played: string[][], better: string[][]}} tables
 * @property {string[]} good_tables
 * @property {string} sentence
 * @property {string} why
 * @property {string} html
 *
 * @typedef {{rating: number, rated_attempts: number, aim: number}} Rating
 *
 * @typedef {object} Supply
 * @property {string} account
 * @property {string} language
 * @property {Rating | null} rating
 * @property {Puzzle[]} puzzles
 * @property {string | null} current The id of the puzzle on the table, which a reload keeps.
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
/** The ids of the puzzles played on this page. A fetch may overtake their attempts. */
const playedHere = new Set();
/** The fetches under way, by theme. @type {Map<string, Promise<void>>} */
const fetching = new Map();

/** Reads the supply afresh, since another tab may have changed it. @returns {Supply} */
function load() {
  const here = { account: account(), language: document.documentElement.lang };
  /** @type {Supply | null} */
  const stored = recall(KEY);
  if (stored?.language === here.language && stored.account === here.account) return stored;
  const empty = { ...here, rating: null, puzzles: [], current: null, played: 0, fetchedAt: 0 };
  // A visitor's supply holds nothing personal, so it serves whoever signs in next.
  const isVisitors = stored?.language === here.language && !stored.account;
  return isVisitors ? { ...stored, ...here, fetchedAt: 0 } : empty;
}

/** @param {Partial<Supply>} changes */
function save(changes) {
  remember(KEY, { ...load(), ...changes });
}

/** Keeps a rating, unless a later one has overtaken it. @param {Rating} latest */
function saveRating({ rating, rated_attempts, aim }) {
  if (rated_attempts < (storedRating()?.rated_attempts ?? 0)) return;
  // A visitor's page cannot tell whose rating this is, since another tab may have signed in.
  if (!account() && rated_attempts > 0) visitorsRating = { rating, rated_attempts, aim };
  else save({ rating: { rating, rated_attempts, aim } });
}

export const storedRating = () => visitorsRating ?? load().rating;

/** Whether the supply was fetched for this account, and within a day. */
export const isFresh = () => Date.now() - load().fetchedAt < FRESH_FOR;

/** @param {Puzzle} puzzle @param {string} theme Empty for every theme. */
const isOf = (puzzle, theme) => !theme || puzzle.theme === theme;

/** Replaces the stored puzzles of a theme with new ones. With no network, it changes nothing.
 * @param {string} [theme] */
export function fetchSupply(theme = "") {
  const fetched = fetching.get(theme) ?? replace(theme).finally(() => fetching.delete(theme));
  fetching.set(theme, fetched);
  return fetched;
}

/** @param {string} theme */
async function replace(theme) {
  const url = siteUrl(`api/v1/puzzles/${theme && `?theme=${theme}`}`);
  const answer = await call("GET", url, undefined, owner()).catch(() => null);
  if (answer?.status !== 200) return;
  const { puzzles, current } = load();
  const kept = puzzles.filter((each) => each.id === current || !isOf(each, theme));
  const unsent = waiting(ATTEMPTS).map((/** @type {any} */ attempt) => attempt.puzzle);
  const taken = new Set([...playedHere, ...unsent, current]);
  const added = answer.data.results.filter(
    (/** @type {Puzzle} */ each) => !taken.has(each.id) && (account() || !each.game),
  );
  save({ puzzles: [...kept, ...added], played: 0, fetchedAt: Date.now() });
  saveRating(answer.data);
}

/** Fetches a new supply if the stored one is old or partly used. @param {string} [theme] */
export async function topUp(theme = "") {
  if (!isFresh() || load().played >= PLAYED_BETWEEN_FETCHES) await fetchSupply(theme);
}

/**
 * Returns the puzzle that was left unplayed, or else the one that suits the rating best.
 * @param {string} theme @param {boolean} prefersOwn Take an own mistake, if one is due.
 */
export function nextPuzzle(theme, prefersOwn) {
  const { puzzles, current } = load();
  const aim = storedRating()?.aim ?? 0;
  const offered = puzzles.filter((each) => isOf(each, theme));
  const distance = (/** @type {Puzzle} */ { difficulty }) =>
    difficulty === null ? (prefersOwn ? -1 : 1e9) : Math.abs(difficulty - aim);
  const [nearest] = offered.sort((one, other) => distance(one) - distance(other));
  const puzzle = offered.find((each) => each.id === current) ?? nearest;
  if (puzzle) save({ current: puzzle.id });
  return puzzle ?? null;
}

/**
 * Takes a puzzle out of the supply, and has the server judge the first try at it.
 * @param {string} puzzle @param {string[]} moves @param {boolean} looked
 * @returns {Promise<import("../common/api.js").Answer | null>} Null if it waits for the network.
 */
export async function sendAttempt(puzzle, moves, looked) {
  const { puzzles, played } = load();
  playedHere.add(puzzle);
  save({ puzzles: puzzles.filter(({ id }) => id !== puzzle), played: played + 1, current: null });
  const answer = await post(ATTEMPTS, { id: newId(), puzzle, moves, looked });
  if (answer && answer.status < 300) saveRating(answer.data);
  return answer;
}
