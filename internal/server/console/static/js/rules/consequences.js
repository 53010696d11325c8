// What a change of rules would delete, or make final, worked out from what the board holds now.

import { absentOn, get, largestPage, pages, path } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { counted, formatCount, formatDuration, formatInstant } from "../lib/format.js";
import { hasEnded, isRunning, isWindow, kindName, periodName } from "../lib/periods.js";
import { durationSeconds } from "../lib/typed.js";

/** Each period costs calls to count. Beyond this many, a figure is only a lower bound. */
const mostCounted = 40;

/** @type {((board: Board, next: Draft) => string[] | Promise<string[]>)[]} */
const kindsOfConsequence = [trimming, expiry, interruption, closing, finalizing, forgetting, growth];

/**
 * Lists what cannot be undone once a board has some other rules, which the server has found valid.
 * @type {(board: Board, next: Draft) => Promise<string[]>}
 */
export async function consequencesOf(board, next) {
  const found = await Promise.all(kindsOfConsequence.map((kind) => kind(board, next)));
  return found.flat();
}

/** @type {(board: Board, next: Draft) => Promise<string[]>} */
async function trimming(board, { capacity }) {
  if (!Number.isInteger(capacity) || capacity < 1 || capacity >= (board.capacity ?? Infinity)) return [];
  const periods = await Promise.all(
    board.periods.filter((kind) => !isWindow(kind)).map((kind) => periodsOf(board, kind)),
  );
  const { sizes, atLeast } = await rankingSizes(board, periods.flat());
  const over = sizes.filter((size) => size > capacity);
  const lost = over.reduce((sum, size) => sum + size - capacity, 0);
  const now =
    lost > 0
      ? `That deletes ${atLeast}${counted(lost, "entry", "entries")} from ${counted(over.length, "ranking")} now.`
      : `None ${atLeast ? "of the newest " : ""}is longer now.`;
  return [`Every ranking is cut to its best ${formatCount(capacity)}, and forgets whoever is pushed out. ${now}`];
}

/** @type {(board: Board, next: Draft) => Promise<string[]>} */
function expiry(board, { keep = {} }) {
  const lowered = Object.entries(keep).filter(
    ([kind, count]) => Number.isInteger(count) && count >= 0 && count < (board.keep?.[kind] ?? Infinity),
  );
  const sentences = lowered.map(async ([kind, count]) => {
    const doomed = board.periods.includes(kind) ? await periodsBeyond(board, kind, count) : [];
    const { sizes, atLeast } = await rankingSizes(board, doomed);
    const entries = counted(
      sizes.reduce((sum, size) => sum + size, 0),
      "entry",
      "entries",
    );
    const now =
      doomed.length > 0
        ? `That deletes ${counted(doomed.length, kind)} with ${atLeast}${entries} now: ${span(doomed)}.`
        : "None is that old now.";
    return `Past ${kind}s beyond the last ${formatCount(count)} are deleted. ${now}`;
  });
  return Promise.all(sentences);
}

/** @type {(board: Board, next: Draft) => string[]} */
function interruption(board, next) {
  const running = board.seasons?.find(isRunning);
  /** @type {Season | undefined} */
  const moved = next.seasons?.find((/** @type {Season} */ { name }) => name === running?.name);
  if (!moved || isRunning(moved)) return [];
  const change = hasEnded(moved)
    ? `will have ended on ${formatInstant(moved.ends_at)}`
    : `will not start until ${formatInstant(moved.starts_at)}`;
  return [
    `Season ${moved.name} is running, and ${change}. It keeps the scores that it has, and misses all that come now.`,
  ];
}

/** @type {(board: Board, next: Draft) => Promise<string[]>} */
async function closing(board, next) {
  const [was, grace] = [board, next].map(graceOf);
  if (Number.isNaN(grace)) return [];
  const isDue = (/** @type {{ends_at?: string}} */ { ends_at: end = "" }) => Date.parse(end) + grace <= serverNow();
  /** @type {Season[]} */
  const seasons = next.seasons ?? [];
  const wasDue = (/** @type {string} */ name) => board.seasons?.some((season) => season.name === name && isDue(season));
  const ended = seasons.filter((season) => isDue(season) && !wasDue(season.name));
  const sentences = ended.map(({ name }) => `Season ${name} closes now, for good, and its dates can no longer change.`);
  if (grace >= was) return sentences;

  const ending = board.periods.filter((kind) => kind !== "all" && !isWindow(kind));
  const periods = await Promise.all(ending.map((kind) => periodsOf(board, kind)));
  const due = periods.flat().filter((period) => !period.closed && isDue(period));
  const now =
    due.length > 0
      ? `That closes ${counted(due.length, "past period")} with entries now.`
      : "None with entries is due now.";
  const when = next.leagues ? "In a league, once it ends" : `${formatDuration(next.close_after)} after its end`;
  return [`${when}, a period takes no more scores, for good, and the webhook is told. ${now}`, ...sentences];
}

/**
 * How many milliseconds after its end a period closes, or NaN if it never does.
 * @param {Draft} rules
 */
function graceOf({ leagues, close_after: duration = "" }) {
  return leagues ? 0 : 1000 * durationSeconds(duration);
}

/** @type {(board: Board, next: Draft) => string[]} */
function finalizing(board, { finals_after: wait }) {
  if (!wait || durationSeconds(wait) >= durationSeconds(board.finals_after ?? "")) return [];
  return [
    `${formatDuration(wait)} after a period closes, its finals are made for good, and the webhook is told. That goes for periods that have closed already.`,
  ];
}

/** @type {(board: Board, next: Draft) => string[]} */
function forgetting(board, next) {
  const lost = [];
  if (board.log && !next.log) lost.push("The log is deleted, and no submission can be voided any more.");
  if (board.log && durationSeconds(next.log ?? "") < durationSeconds(board.log)) {
    lost.push(`Submissions older than ${formatDuration(next.log)} leave the log, and can no longer be voided.`);
  }
  if (board.movement && next.movement !== board.movement)
    lost.push("The places that the arrows are measured from are forgotten.");
  return lost;
}

/** @type {(board: Board, next: Draft) => string[]} */
function growth(board, next) {
  /** @type {(was?: string[], is?: string[]) => string[]} */
  const added = (was = [], is = []) => is.filter((item) => item && !was.includes(item));
  const names = (/** @type {{name: string}[] | undefined} */ list) => list?.map(({ name }) => name);
  const items = [
    ...added(board.periods, next.periods).map((kind) => `the period “${kindName(kind)}”`),
    ...added(board.segments, next.segments).map((name) => `the segment “${name}”`),
    ...added(names(board.seasons), names(next.seasons)).map((name) => `the season “${name}”`),
    ...added(names(board.leagues?.divisions), names(next.leagues?.divisions)).map((name) => `the division “${name}”`),
  ];
  return items.length > 0 ? [`Once added, ${new Intl.ListFormat("en").format(items)} can never be removed.`] : [];
}

/**
 * The periods of a kind that have entries, newest first.
 * @type {(board: Board, kind: string) => Promise<Period[]>}
 */
async function periodsOf(board, kind) {
  const all = [];
  for await (const { periods } of pages(path`v1/boards/${board.id}/periods`, { kind })) all.push(...periods);
  return all;
}

/**
 * Those that are more than some steps back. The server does the stepping, since it alone knows the board's calendar.
 * @type {(board: Board, kind: string, steps: number) => Promise<Period[]>}
 */
async function periodsBeyond(board, kind, steps) {
  const query = { period: steps > 0 ? `${kind}-${steps}` : kind, limit: 1 };
  /** @type {Page | undefined} */
  const oldestKept = await get(path`v1/boards/${board.id}/entries`, query).catch(
    absentOn("period_not_found", "invalid"),
  );
  const cutoff = Date.parse(oldestKept?.period.starts_at ?? "");
  return (await periodsOf(board, kind)).filter(({ starts_at: start = "" }) => Date.parse(start) < cutoff);
}

/**
 * How many entries each ranking of the newest of some periods has, its segments' too.
 * @type {(board: Board, periods: Period[]) => Promise<{sizes: number[], atLeast: string}>}
 */
async function rankingSizes(board, periods) {
  const end = (/** @type {Period} */ period) => Date.parse(period.ends_at ?? "9999");
  const newest = periods.toSorted((a, b) => end(b) - end(a)).slice(0, mostCounted);
  const hasSegments = Boolean(board.segments?.length || board.leagues);
  const replies = await Promise.all(
    newest.map(({ id: period }) =>
      Promise.all([
        get(path`v1/boards/${board.id}/entries`, { period, limit: 1 }),
        hasSegments ? get(path`v1/boards/${board.id}/segments`, { period, limit: largestPage }) : { segments: [] },
      ]),
    ),
  );
  const partial = newest.length < periods.length || replies.some(([, list]) => list.next_cursor);
  const sizes = replies.flatMap(([whole, list]) => [whole, ...list.segments]).map(({ total }) => total);
  return { sizes, atLeast: partial ? "at least " : "" };
}

/** @param {Period[]} periods newest first */
function span(periods) {
  const ends = new Set([periods[periods.length - 1], periods[0]]);
  return [...ends].map(({ id }) => periodName(id)).join(" to ");
}
