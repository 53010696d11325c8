import { counted, formatCount, formatDuration } from "../lib/format.js";

/** @type {Record<Board["operator"], string>} */
const operators = {
  best: "Best counts",
  latest: "Latest counts",
  first: "First counts",
  sum: "Scores add up",
  decay: "Scores fade",
};

/**
 * Says in a line how a board ranks.
 * @param {Pick<Board, "operator" | "order"> & Partial<Board>} board
 */
export function summary(board) {
  const [low, high] = board.format === "time" ? ["Fastest", "Longest"] : ["Lowest", "Highest"];
  return [
    `${board.order === "asc" ? low : high} wins`,
    board.half_life ? `Scores halve every ${formatDuration(board.half_life)}` : operators[board.operator],
    board.counter && "From counters",
    board.tournament?.attempts && counted(board.tournament.attempts, "attempt"),
    board.rollup && "Days add up",
    board.total_of && `Total over each ${board.total_of}`,
    board.leagues && `League of ${counted(board.leagues.divisions.length, "division")}`,
    board.teams && `Teams by ${Object.keys(board.teams).join(" and ")}`,
    board.capacity && `Top ${formatCount(board.capacity)} kept`,
    board.access?.read === "public" && "Public",
  ]
    .filter(Boolean)
    .join(" · ");
}
