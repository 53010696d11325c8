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
 * @param {Board} board
 */
export function summary(board) {
  const [low, high] = board.format === "time" ? ["Fastest", "Longest"] : ["Lowest", "Highest"];
  return [
    `${board.order === "asc" ? low : high} wins`,
    board.half_life ? `Scores halve every ${board.half_life}` : operators[board.operator],
    board.rollup && "Days add up",
    board.capacity && `Top ${board.capacity} kept`,
    board.access.read === "public" && "Public",
  ]
    .filter(Boolean)
    .join(" · ");
}
