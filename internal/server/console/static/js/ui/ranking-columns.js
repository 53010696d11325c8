import { formatCount, formatScore } from "../lib/format.js";
import { matchColumns } from "./match-columns.js";

/**
 * @typedef {object} ExtraColumn
 * @property {string} name
 * @property {string} [short] its name where the columns go under the member's
 * @property {(entry: Entry) => string} text
 * @property {(entry: Entry) => boolean} [isDropped]
 */

/** @typedef {(board: Board, by: string | undefined, entries: Entry[]) => ExtraColumn[]} Source */

/** @type {Source[]} Each gives its columns, or none where it does not apply. */
const sources = [teamSize, parts, tiebreaks, matchColumns];

/**
 * The columns between the name and the score.
 * @type {Source}
 */
export function extraColumns(board, by, entries) {
  return sources.flatMap((source) => source(board, by, entries));
}

/** @type {(board: Board, by?: string) => ExtraColumn[]} */
function teamSize(_board, by) {
  return by ? [{ name: "members", text: (entry) => formatCount(entry.members ?? 0) }] : [];
}

/**
 * Where lower is better, more parts rank first, and the order would look wrong without them.
 * @type {(board: Board) => ExtraColumn[]}
 */
function parts({ total_of: name, order }) {
  return name && order === "asc" ? [{ name: "parts", text: ({ parts }) => (parts ? formatCount(parts) : "") }] : [];
}

/** @type {(board: Board) => ExtraColumn[]} */
function tiebreaks(board) {
  return (board.tiebreaks ?? []).map((column) => ({
    name: column.name,
    text: (entry) => formatScore(entry.tiebreaks?.[column.name] ?? 0, column),
  }));
}
