import { serverNow } from "./clock.js";
import { formatInstant } from "./format.js";

/**
 * The kinds of period, with their names and the shape of their ids. A rolling window, such as "last:7d", is a kind
 * of its own, whose only period has the same id.
 * @type {Record<string, {label: string, current: string, previous?: string, id: RegExp}>}
 */
export const kinds = {
  all: { label: "All time", current: "All time", id: /^all$/ },
  hour: { label: "Hour", current: "This hour", previous: "the hour before", id: /^\d{4}-\d\d-\d\dT\d\dZ$/ },
  day: { label: "Day", current: "Today", previous: "yesterday", id: /^\d{4}-\d\d-\d\d$/ },
  week: { label: "Week", current: "This week", previous: "last week", id: /^\d{4}-W\d\d$/ },
  month: { label: "Month", current: "This month", previous: "last month", id: /^\d{4}-\d\d$/ },
  year: { label: "Year", current: "This year", previous: "last year", id: /^\d{4}$/ },
  season: { label: "Season", current: "Latest season", id: /^season:/ },
};

/** @param {string} period */
export function isWindow(period) {
  return period.startsWith("last:");
}

/**
 * The kind of a period written as an id, a kind or a step back, or undefined if it is none of these.
 * @param {string} period
 */
export function kindOf(period) {
  if (isWindow(period)) return period;
  return Object.keys(kinds).find((kind) => kinds[kind].id.test(period) || period.split("-")[0] === kind);
}

/** @param {string} kind */
export function kindName(kind) {
  if (!isWindow(kind)) return kinds[kind].label;
  return `Last ${kind.slice("last:".length, -1)} ${kind.endsWith("d") ? "days" : "hours"}`;
}

/**
 * Names a period for people. An id already is a date in the board's zone, so it is written without conversion.
 * @param {string} id
 */
export function periodName(id) {
  /** @type {(date: string, options: Intl.DateTimeFormatOptions) => string} */
  const written = (date, options) => new Date(date).toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });
  if (id === "all" || isWindow(id)) return kindName(id);
  switch (Object.keys(kinds).find((kind) => kinds[kind].id.test(id))) {
    case "hour":
      return `${written(id.slice(0, 10), { day: "numeric", month: "short" })}, ${id.slice(11, 13)}:00 UTC`;
    case "day":
      return written(id, { dateStyle: "medium" });
    case "week":
      return `Week ${Number(id.slice(6))}, ${id.slice(0, 4)}`;
    case "month":
      return written(id, { month: "long", year: "numeric" });
    case "season":
      return `Season ${id.slice("season:".length)}`;
    default:
      return id;
  }
}

/** @param {{ends_at?: string}} period */
export function hasEnded(period) {
  return period.ends_at !== undefined && Date.parse(period.ends_at) <= serverNow();
}

/** @typedef {{starts_at?: string, ends_at?: string}} Span a period or a season. All time has neither end. */

/** @param {Span} span */
export function startOf({ starts_at: start }) {
  return start ? Date.parse(start) : -Infinity;
}

/** @param {Span} span */
export function endOf({ ends_at: end }) {
  return end ? Date.parse(end) : Infinity;
}

/** @type {(span: Span, instant: number) => boolean} */
export function includes(span, instant) {
  return startOf(span) <= instant && instant < endOf(span);
}

/** @type {(a: Span, b: Span) => boolean} */
export function overlap(a, b) {
  return startOf(a) < endOf(b) && startOf(b) < endOf(a);
}

/** @param {Span} span */
export function isRunning(span) {
  return includes(span, serverNow());
}

/** @param {Board} board */
export function isBetweenSeasons(board) {
  return board.periods.includes("season") && !board.seasons?.some(isRunning);
}

/**
 * Says when the next season starts, for a board on which none is running.
 * @param {Board} board
 */
export function nextSeasonNews(board) {
  const coming = (board.seasons ?? []).filter((season) => Date.parse(season.starts_at) > serverNow());
  const [next] = coming.sort((a, b) => Date.parse(a.starts_at) - Date.parse(b.starts_at));
  return next ? `Season ${next.name} starts on ${formatInstant(next.starts_at)}.` : "No further season is planned.";
}

/**
 * Explains `period_not_found`.
 * @param {Board} board
 * @param {string} [period] as it was asked for
 * @returns {[title: string, advice: string]}
 */
export function whyNoPeriod(board, period = board.periods[0]) {
  if (period !== "season") return ["No such period", "It is older than the board keeps, or a season that it lacks."];
  return ["No season has begun", board.seasons?.length ? nextSeasonNews(board) : "None is planned yet."];
}
