// The columns of a league table, a race series and a ladder.

import { formatCount, formatScore } from "../lib/format.js";
import { hasDeviation, styleOf } from "../lib/matches.js";

/** @typedef {import("./ranking-columns.js").ExtraColumn} ExtraColumn */

/** A season of Formula 1. Older races still count, and are on each member's page. */
const mostRaces = 24;

/** @type {(board: Board, by: string | undefined, entries: Entry[]) => ExtraColumn[]} */
export function matchColumns(board, by, entries) {
  const style = by ? undefined : styleOf(board);
  if (!style) return [];
  if (style === "series" && entries.some(({ matches }) => matches)) return races(board, entries);

  /** @type {(keyof MatchRecord)[]} */
  const names = style === "series" ? ["played", "won"] : ["played", "won", "drawn", "lost"];
  if (style === "league") names.push("for", "against");
  /** @type {ExtraColumn[]} */
  const record = names.map((name) => ({
    name,
    short: name[0].toUpperCase(),
    text: ({ record }) => formatCount(Number(record?.[name] ?? 0)),
  }));
  return hasDeviation(board) ? [...record, deviation] : record;
}

/** @type {ExtraColumn} */
const deviation = { name: "±", text: ({ rating }) => formatDeviation(rating) };

/** @param {Entry["rating"]} rating */
export function formatDeviation(rating) {
  return rating ? Number(rating.deviation).toLocaleString("en-US", { maximumSignificantDigits: 3 }) : "";
}

/**
 * A column for each race that somebody on the page was in, oldest first. A dropped result is in brackets.
 * @type {(board: Board, entries: Entry[]) => ExtraColumn[]}
 */
function races(board, entries) {
  const times = new Map(entries.flatMap(({ matches = [] }) => matches.toReversed()).map(({ id, at }) => [id, at]));
  const ids = [...times].sort(([, a], [, b]) => Date.parse(a) - Date.parse(b)).map(([id]) => id);
  return ids.slice(-mostRaces).map((id) => {
    const resultOf = (/** @type {Entry} */ { matches }) => matches?.find((match) => match.id === id);
    return {
      name: id,
      isDropped: (entry) => Boolean(resultOf(entry)?.dropped),
      text(entry) {
        const result = resultOf(entry);
        if (!result) return "";
        const text = result.place || result.adjustment ? formatScore(result.change, board) : "DNF";
        return result.dropped ? `(${text})` : text;
      },
    };
  });
}
