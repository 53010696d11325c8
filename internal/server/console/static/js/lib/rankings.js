// How one ranking of a board is named, in an address and for people.

import { isolate } from "./format.js";
import { styleOf } from "./matches.js";
import { hasEnded, isWindow, kindOf, kinds, periodName } from "./periods.js";

/**
 * The ranking that a query string names.
 * @param {URLSearchParams} query
 * @returns {View}
 */
export function viewOf(query) {
  const [period, segment, by] = ["period", "segment", "by"].map((name) => query.get(name) || undefined);
  return { period, segment, by };
}

/** @type {(board: Board, view: View) => string} */
export function kindInView(board, view) {
  return kindOf(view.period ?? "") ?? board.periods[0];
}

/**
 * The board as a view shows its scores. A team's average is a float to be rounded, and has no tiebreaks.
 * @type {(board: Board, view: View) => Board}
 */
export function asViewed(board, { by }) {
  if (!by || board.teams?.[by]?.score !== "average") return board;
  return { ...board, type: "float", decimals: Math.max(2, board.decimals ?? 0), tiebreaks: [] };
}

/**
 * What a table of a ranking needs besides its entries.
 * @type {(board: Board, view: View) => string | undefined}
 */
export function inclusions(board, { by }) {
  if (by) return undefined;
  return styleOf(board) === "series" ? "profile,likes,matches" : "profile,likes";
}

/**
 * The division and number of a league's group, or undefined for any other segment.
 * @param {Board} board
 * @param {string} [segment]
 */
export function groupOf(board, segment = "") {
  const parts = /^league:(.+)-(\d+)$/.exec(segment);
  return board.leagues && parts ? { division: parts[1], number: Number(parts[2]) } : undefined;
}

/** The most seats that a league's group can have. A group is read whole, since it may be from before `size` changed. */
export const largestGroup = 200;

/** @type {(board: Board, segment: string) => string} */
export function segmentName(board, segment) {
  const group = groupOf(board, segment);
  if (group) return `${group.division}, group ${group.number}`;
  const colon = segment.indexOf(":");
  return `${segment.slice(0, colon)}: ${isolate(segment.slice(colon + 1))}`;
}

/**
 * Names a ranking, such as "Week 13, 2026 · city: seoul".
 * @param {Board} board
 * @param {{period: Period, segment?: string, by?: string}} ranking
 */
export function rankingName(board, { period, segment, by }) {
  const parts = [periodName(period.id), segment && segmentName(board, segment), by && `teams by ${by}`];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Names what a page lists: its ranking, or one tier of that.
 * @type {(board: Board, page: Page, tier?: string) => string}
 */
export function listingName(board, page, tier) {
  return rankingName(board, page) + (tier ? ` · ${isolate(tier)} only` : "");
}

/**
 * Explains why the first page of a ranking has no entries.
 * @type {(board: Board, page: Page, tier?: string) => [title: string, advice: string]}
 */
export function whyEmpty(board, { period, segment, by, total }, tier) {
  if (tier && total > 0) return ["Nobody is in this tier", ""];
  if (segment) {
    const advice = "Nobody has scored there in this period, or it is spelled otherwise. Case matters.";
    return [`Nobody is in ${segmentName(board, segment)}`, advice];
  }
  if (hasEnded(period)) return ["Nobody is ranked", "This period has ended without entries."];
  if (by) return ["No teams yet", `A team is ranked once enough members have scored for their ${by}.`];
  const needed = board.matches?.min_matches ?? 1;
  if (needed > 1) return ["Nobody is ranked yet", `A member is provisional until they have played ${needed} matches.`];
  if (board.matches) return ["No matches yet", "The table appears here with the first."];
  return ["No scores yet", "The first one appears here as it arrives."];
}

/**
 * Says what the arrows of a ranking compare it with, as in "Since the day began".
 * @param {Board} board
 * @param {string} compare
 */
export function comparisonName(board, compare) {
  if (compare === "start") return `Since the ${board.movement} began`;
  const [kind, steps] = compare.split("-");
  return `Against ${(steps === "1" && kinds[kind]?.previous) || periodName(compare)}`;
}

/**
 * Says what a ranking is worked out from, or returns "" for one that holds scores of its own.
 * @param {Board} board
 * @param {string} period
 * @param {string} [segment]
 */
export function derivation(board, period, segment) {
  const kind = partsKind(board, period);
  if (kind) return `its ${kind}s`;
  return board.total_of && !segment ? `each ${board.total_of}` : "";
}

/**
 * The kind of the shorter periods that a window, or a rollup's period, is made of.
 * @type {(board: Board, period: string) => "day" | "hour" | undefined}
 */
export function partsKind(board, period) {
  if (isWindow(period)) return period.endsWith("d") ? "day" : "hour";
  return board.rollup && kindOf(period) !== "day" ? "day" : undefined;
}
