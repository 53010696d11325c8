/**
 * The kinds of period, with their names and the shape of their ids.
 * @type {Record<string, {label: string, current: string, id: RegExp}>}
 */
export const kinds = {
  all: { label: "All time", current: "All time", id: /^all$/ },
  hour: { label: "Hour", current: "This hour", id: /^\d{4}-\d\d-\d\dT\d\dZ$/ },
  day: { label: "Day", current: "Today", id: /^\d{4}-\d\d-\d\d$/ },
  week: { label: "Week", current: "This week", id: /^\d{4}-W\d\d$/ },
  month: { label: "Month", current: "This month", id: /^\d{4}-\d\d$/ },
  year: { label: "Year", current: "This year", id: /^\d{4}$/ },
  season: { label: "Season", current: "Latest season", id: /^season:/ },
};

/**
 * The kind of a period written as an id, a kind or a step back, or undefined if it is none of these.
 * @param {string} period
 */
export function kindOf(period) {
  return Object.keys(kinds).find((kind) => kinds[kind].id.test(period) || period.split("-")[0] === kind);
}

/**
 * Names a period for people. An id already is a date in the board's zone, so it is written without conversion.
 * @param {string} id
 */
export function periodName(id) {
  /** @type {(date: string, options: Intl.DateTimeFormatOptions) => string} */
  const written = (date, options) => new Date(date).toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });
  switch (kindOf(id)) {
    case "all":
      return kinds.all.label;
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

/**
 * Names a ranking, such as "Week 13, 2026 · city:seoul".
 * @param {{period: Period, segment?: string}} ranking
 */
export function rankingName({ period, segment }) {
  return periodName(period.id) + (segment ? ` · ${segment}` : "");
}

/** @param {Period} period */
export function hasEnded(period) {
  return period.ends_at !== undefined && Date.parse(period.ends_at) <= Date.now();
}

/**
 * The ranking that a query string names.
 * @param {URLSearchParams} query
 * @returns {View}
 */
export function viewOf(query) {
  return { period: query.get("period") || undefined, segment: query.get("segment") || undefined };
}
