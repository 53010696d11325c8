import { formatCount, formatScore } from "../lib/format.js";

/** @typedef {{name: string, text: (entry: Entry) => string}} ExtraColumn */

/** @type {((board: Board, by?: string) => ExtraColumn[])[]} Each gives its columns, or none where it does not apply. */
const sources = [teamSize, parts, tiebreaks];

/**
 * The columns between the name and the score.
 * @type {(board: Board, by?: string) => ExtraColumn[]}
 */
export function extraColumns(board, by) {
  return sources.flatMap((source) => source(board, by));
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
