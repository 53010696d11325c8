// What the console asks about members, beyond one call of the API.

import { absentOn, call, get, hasCode, largestPage, pages, path } from "./api.js";
import { isWindow, startOf } from "./periods.js";
import { may } from "./rights.js";

/** Names are searched across all boards, so many may have to be read to find those who are on one. */
const mostNamesakes = 5000;

/** Each board costs a call for each kind of period, so only this many are searched for a member's past. */
const mostBoardsSearched = 50;

/** A month of days. The server looks into every period on a page of history, so a page is no longer. */
const historyPage = 31;

/** @type {(member: string, signal?: AbortSignal) => Promise<Profile | undefined>} */
export function readProfile(member, signal) {
  return get(path`v1/members/${member}`, {}, signal).catch(absentOn("member_not_found"));
}

/**
 * Those in whose name a word begins so. A key that reaches only some boards finds nobody.
 * @type {(name: string, signal: AbortSignal) => Promise<Person[]>}
 */
export async function findByName(name, signal) {
  /** @type {(Profile & {member: string})[]} */
  const found = [];
  if (!may.share) return [];
  try {
    for await (const { members } of pages("v1/members", { name }, signal)) {
      found.push(...members);
      if (found.length >= mostNamesakes) break;
    }
  } catch (error) {
    if (!hasCode(error, "invalid")) throw error;
  }
  return found.map(({ member, ...profile }) => ({ member, profile }));
}

/**
 * Finds members by exact id or by name. Those who are in the ranking come first, with their rank.
 * @param {Board} board
 * @param {View} view
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<(Person & {rank?: number})[]>}
 */
export async function findMembers(board, { period, segment }, text, signal) {
  const named = await findByName(text, signal);
  const lookUp = (/** @type {string[]} */ members) =>
    call("POST", path`v1/boards/${board.id}/lookup`, {
      query: { period, segment, include: "profile" },
      body: { members },
      signal,
    }).catch(absentOn("period_not_found", "invalid"));
  const batches = [[text]]; // the text goes apart, since it may be no valid id
  for (let at = 0; at < named.length; at += largestPage) {
    batches.push(named.slice(at, at + largestPage).map(({ member }) => member));
  }
  /** @type {(Page | undefined)[]} */
  const replies = await Promise.all(batches.map(lookUp));
  const listed = replies.flatMap((page) => page?.entries ?? []);
  const found = new Map(listed.map(({ member, profile, overall_rank: rank }) => [member, { member, profile, rank }]));
  return [...found.values(), ...named.filter(({ member }) => !found.has(member))];
}

/**
 * A member's entries in one period: on the whole board, and in each segment. A banned member's have no rank.
 * @param {Board} board
 * @param {string} member
 * @param {string | undefined} period
 * @param {AbortSignal} [signal]
 * @returns {Promise<{rankings: Placing[], banned?: boolean, next_cursor?: string}>}
 */
export async function readRankings(board, member, period, signal) {
  const route = path`v1/boards/${board.id}/entries/${member}/rankings`;
  const reply = await get(route, { period }, signal).catch(absentOn("period_not_found", "entry_not_found"));
  return reply ?? { rankings: [] };
}

/**
 * One board's own bans, and those from every board, by member.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export async function readBans(board, signal) {
  const readAll = async (/** @type {string} */ route) => {
    /** @type {Map<string, BanTerms>} */
    const banned = new Map();
    for await (const { bans } of pages(route, {}, signal)) for (const ban of bans) banned.set(ban.member, ban);
    return banned;
  };
  const [here, everywhere] = await Promise.all([
    readAll(path`v1/boards/${board.id}/bans`),
    may.share ? readAll("v1/bans") : new Map(),
  ]);
  return { here, everywhere };
}

/**
 * A member's past entries in one kind of period, newest first, hidden ones too. They reach back at least to an instant.
 * @type {(board: Board, member: string, kind: string, since: number, signal?: AbortSignal) => Promise<PastEntry[]>}
 */
export async function readHistory(board, member, kind, since, signal) {
  const route = path`v1/boards/${board.id}/entries/${member}/history`;
  /** @type {PastEntry[]} */
  const entries = [];
  for await (const { history } of pages(route, { kind, hidden: true, limit: historyPage }, signal)) {
    entries.push(...history);
    if (entries.some(({ period }) => startOf(period) <= since)) break;
  }
  return entries;
}

/**
 * A member's newest entry in each kind of period that they have one in, hidden or not.
 * @type {(board: Board, member: string, signal?: AbortSignal) => Promise<PastEntry[]>}
 */
export async function readLatest(board, member, signal) {
  const route = path`v1/boards/${board.id}/entries/${member}/history`;
  const kinds = board.periods.filter((kind) => !isWindow(kind));
  const replies = await Promise.all(kinds.map((kind) => get(route, { kind, hidden: true, limit: 1 }, signal)));
  return replies.flatMap(({ history }) => history);
}

/** @typedef {(board: Board, member: string, signal: AbortSignal) => Promise<boolean>} Search */

/** @type {Search[]} The cheapest first. */
const searches = [hasEntries, hasSubmissions, hasFriends, hasCurrentEntriesElsewhere, hasPastEntriesElsewhere];

/**
 * Looks for any sign that an id is somebody's. Finding none is no proof that there is none.
 * @type {Search}
 */
export async function hasTraces(board, member, signal) {
  for (const search of searches) if (await search(board, member, signal)) return true;
  return false;
}

/** @type {Search} */
async function hasEntries(board, member, signal) {
  return (await readLatest(board, member, signal)).length > 0;
}

/** @type {Search} */
async function hasSubmissions(board, member, signal) {
  if (!board.log) return false;
  const { log } = await get(path`v1/boards/${board.id}/entries/${member}/log`, { limit: 1 }, signal);
  return log.length > 0;
}

/** @type {Search} */
async function hasFriends(_board, member, signal) {
  const { friends } = await get(path`v1/members/${member}/friends`, {}, signal);
  return friends.length > 0;
}

/** @type {Search} */
async function hasCurrentEntriesElsewhere(_board, member, signal) {
  for await (const { entries } of pages(path`v1/members/${member}/entries`, {}, signal)) {
    if (entries.length > 0) return true;
  }
  return false;
}

/** @type {Search} */
async function hasPastEntriesElsewhere(board, member, signal) {
  /** @type {{boards: Board[]}} */
  const { boards } = await get("v1/boards", { limit: mostBoardsSearched }, signal);
  const others = boards.filter(({ id }) => id !== board.id);
  const found = others.map((other) => hasEntries(other, member, signal).catch(absentOn("board_not_found")));
  return (await Promise.all(found)).some(Boolean);
}
