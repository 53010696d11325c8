import { absentOn, get, path } from "../lib/api.js";
import { readBans, readHistory, readRankings } from "../lib/members.js";
import { hasEnded, isWindow, overlap, startOf } from "../lib/periods.js";
import { kindInView } from "../lib/rankings.js";
import { may } from "../lib/rights.js";

/** @typedef {Placing & {period: Period}} DatedPlacing */

/** @typedef {{period?: Period, placings: DatedPlacing[], banned?: boolean, cut?: boolean}} Reading of one period */

/**
 * Where a member stands on a board.
 * @typedef {object} Dossier
 * @property {Period} [period] the one on screen, if it exists
 * @property {DatedPlacing[]} placings in that period, and in the one of every other kind that goes with it
 * @property {boolean} cut they have more than are listed
 * @property {DatedPlacing} [shown] their entry in the ranking on screen
 * @property {import("./bans.js").Bans} [bans] absent unless they are banned
 */

/**
 * @param {import("./screen.js").Subject} subject
 * @returns {Promise<Dossier>}
 */
export async function readDossier(subject) {
  const { board, view, signal } = subject;
  const { member } = subject.person;
  const shownKind = kindInView(board, view);
  const onScreen = await readPeriod(board, member, view.period ?? shownKind, signal);
  const replies = await Promise.all(
    board.periods.map((kind) => (kind === shownKind ? onScreen : readAlongside(subject, kind, onScreen.period))),
  );
  // Only the lists tell which ban it is. They are also all that tells of a ban while no period exists.
  const isBanned = replies.some(({ banned }) => banned);
  const mayBeBanned = isBanned || replies.every(({ period }) => !period);
  const lists = mayBeBanned ? await readBans(board, signal) : undefined;
  const bans = { here: lists?.here.get(member), everywhere: lists?.everywhere.get(member) };
  if (isBanned && !bans.here && !may.share) bans.everywhere = {}; // this key cannot read that list
  const { period, placings } = onScreen;
  const listed = period && (await readEntry(board, member, period, view.segment, signal));
  return {
    period,
    shown: listed ?? placings.find(({ segment }) => segment === view.segment),
    placings: replies.flatMap(({ placings }) => placings),
    cut: replies.some(({ cut }) => cut),
    bans: bans.here || bans.everywhere ? bans : undefined,
  };
}

/**
 * Reads the period of another kind that goes with the one on screen: for a past day its own week, not the running one.
 * @type {(subject: import("./screen.js").Subject, kind: string, shown?: Period) => Promise<Reading>}
 */
async function readAlongside({ board, person: { member }, signal }, kind, shown) {
  if (!shown || !hasEnded(shown) || kind === "all" || isWindow(kind)) return readPeriod(board, member, kind, signal);
  const history = await readHistory(board, member, kind, startOf(shown), signal);
  const entry = history.find(({ period }) => overlap(period, shown));
  return entry ? readPeriod(board, member, entry.period.id, signal) : { placings: [] };
}

/**
 * A member's rankings in some periods, in the order of those.
 * @type {(board: Board, member: string, periods: string[]) => Promise<DatedPlacing[]>}
 */
export async function readPlacings(board, member, periods) {
  const replies = await Promise.all([...new Set(periods)].map((period) => readPeriod(board, member, period)));
  return replies.flatMap(({ placings }) => placings);
}

/** @type {(a: DatedPlacing, b: DatedPlacing) => boolean} */
export function isSameRanking(a, b) {
  return a.period.id === b.period.id && a.segment === b.segment;
}

/**
 * Reads a member's rankings under the period's id, so that each is known to be that period's even as the clock turns.
 * @param {Board} board
 * @param {string} member
 * @param {string} asked
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reading>}
 */
export async function readPeriod(board, member, asked, signal) {
  const route = path`v1/boards/${board.id}/entries`;
  /** @type {Page | undefined} */
  const page = await get(route, { period: asked, limit: 1 }, signal).catch(absentOn("period_not_found"));
  if (!page) return { placings: [] };
  const { period } = page;
  const { rankings, banned, next_cursor: more } = await readRankings(board, member, period.id, signal);
  return { period, banned, cut: Boolean(more), placings: rankings.map((placing) => ({ ...placing, period })) };
}

/**
 * A listed entry with its likes. It may be in a segment beyond the first page of the member's rankings.
 * @type {(board: Board, member: string, period: Period, segment: string | undefined, signal: AbortSignal) => Promise<DatedPlacing | undefined>}
 */
async function readEntry(board, member, period, segment, signal) {
  const query = { period: period.id, segment, include: board.matches ? "likes,matches" : "likes" };
  const entry = await get(path`v1/boards/${board.id}/entries/${member}`, query, signal).catch(
    absentOn("entry_not_found"),
  );
  return entry && { ...entry, period, segment };
}
