// Which of a member's other rankings hold a wrong score too, and what each should hold instead.
//
// One submission counts in every period that contains it, and in each of its segments. No entry says which
// submissions made it, so these are proposals, which the moderator sees and may change.

import { readHistory } from "../lib/members.js";
import { endOf, includes, isWindow, kindOf, overlap, startOf } from "../lib/periods.js";
import { difference, lead, shifted } from "../lib/scores.js";
import { isSameRanking, readPlacings } from "./dossier.js";

/** @typedef {import("./dossier.js").DatedPlacing} DatedPlacing */

/**
 * @typedef {object} Surroundings
 * @property {DatedPlacing[]} others the member's rankings that the target's score may have counted in
 * @property {PastEntry[]} history their entries on the whole board, in the periods around
 */

/** Of each kind. More would not be read by whoever is asked. */
const mostPeriods = 4;

/** Two decaying scores are read at different moments, so they count as equal if this close. */
const fadeTolerance = 0.001;

/** @param {Board} board */
export function addsUp(board) {
  return board.operator === "sum" || board.operator === "decay";
}

/** @type {(board: Board, member: string, target: DatedPlacing) => Promise<Surroundings>} */
export async function readSurroundings(board, member, target) {
  const since = target.period.starts_at ? startOf(target.period) : Date.parse(target.at);
  const otherKinds = board.periods.filter((kind) => kind !== kindOf(target.period.id) && !isWindow(kind));
  const histories = await Promise.all(otherKinds.map((kind) => readHistory(board, member, kind, since)));
  const suspects = histories.flatMap((history) => suspectPeriods(board, target, history));
  const placings = await readPlacings(board, member, [
    target.period.id,
    ...suspects,
    ...board.periods.filter(isWindow),
  ]);
  const others = placings.filter((other) => !isSameRanking(other, target) && overlap(other.period, target.period));
  return { others, history: histories.flat() };
}

/**
 * The ids of the periods of one kind that a score may have counted in: that of its time, those with the same
 * score and, where scores add up, the one with the largest.
 * @type {(board: Board, target: DatedPlacing, history: PastEntry[]) => string[]}
 */
function suspectPeriods(board, target, history) {
  const overlapping = history.filter(({ period }) => overlap(period, target.period));
  const atItsTime = overlapping.filter(({ period }) => includes(period, Date.parse(target.at)));
  const equal = overlapping.filter((entry) => isEqual(board, entry, target));
  const largest = addsUp(board) ? overlapping.toSorted((a, b) => difference(board, b.score, a.score)).slice(0, 1) : [];
  return [...new Set([...atItsTime, ...equal, ...largest])].slice(0, mostPeriods).map(({ period }) => period.id);
}

/**
 * For each other ranking, the score that follows from the target's new one, and whether it holds the wrong one.
 * @type {(board: Board, target: DatedPlacing, wanted: string, around: Surroundings) => {score: string, holds: boolean}[]}
 */
export function proposals(board, target, wanted, { others, history }) {
  const twins = others.filter((other) => isEqual(board, other, target) && other.at === target.at);
  if (!addsUp(board)) {
    return others.map((other) => ({
      score: board.operator === "best" ? bestLeft(board, other, wanted, target, history) : wanted,
      holds: twins.includes(other) || (isEqual(board, other, target) && encloses(other, target)),
    }));
  }

  // A part of the target that is larger than the target is to become must have some of the excess.
  const isLowered = difference(board, wanted, target.score) < 0;
  const tooLarge = others.filter((other) => encloses(target, other) && difference(board, other.score, wanted) > 0);
  const sources = [target, ...twins, ...(isLowered ? tooLarge : [])];
  return others.map((other) => {
    const score = shifted(board, other.score, { from: target.score, to: wanted });
    const isTooSmall = Number(score) < 0 && Number(wanted) >= 0;
    const staysTooLarge = isLowered && tooLarge.includes(other) && difference(board, score, wanted) > 0;
    if (twins.includes(other) || staysTooLarge) return { score: wanted, holds: true };
    return { score, holds: !isTooSmall && sources.some((source) => encloses(other, source)) };
  });
}

/**
 * Under `best`, a long period may have had a better score than the corrected one before the wrong one came.
 * @type {(board: Board, other: DatedPlacing, wanted: string, target: DatedPlacing, history: PastEntry[]) => string}
 */
function bestLeft(board, other, wanted, target, history) {
  const honest = history.filter((entry) => encloses(other, entry) && lead(board, target.score, entry.score) > 0);
  const scores = [wanted, ...honest.map(({ score }) => String(score))];
  return scores.reduce((best, score) => (lead(board, score, best) > 0 ? score : best));
}

/**
 * Whether what counted in one entry counted in another too. Of a week that spans two months, it goes by its time.
 * @type {(outer: {period: Period, segment?: string}, inner: {period: Period, segment?: string, at: string}) => boolean}
 */
function encloses(outer, inner) {
  if (outer.segment && outer.segment !== inner.segment) return false;
  const [long, short] = [outer.period, inner.period];
  if (startOf(long) <= startOf(short) && endOf(short) <= endOf(long)) return true;
  return endOf(long) - startOf(long) > endOf(short) - startOf(short) && includes(long, Date.parse(inner.at));
}

/** @type {(board: Board, a: {score: Score}, b: {score: Score}) => boolean} */
function isEqual(board, a, b) {
  const slack = board.operator === "decay" ? Number(b.score) * fadeTolerance : 0;
  return Math.abs(difference(board, a.score, b.score)) <= slack;
}
