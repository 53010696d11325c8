import { counted, formatCount, formatDuration } from "../lib/format.js";
import { styleOf, systemNames } from "../lib/matches.js";

/** @type {Record<NonNullable<Board["operator"]>, string>} */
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
  return [
    ...(board.matches ? ofMatches(board.matches) : ofScores(board)),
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

/** @param {Partial<Board>} board */
function ofScores({ format, order, half_life: halfLife, operator = "best" }) {
  const [low, high] = format === "time" ? ["Fastest", "Longest"] : ["Lowest", "Highest"];
  return [
    `${order === "asc" ? low : high} wins`,
    halfLife ? `Scores halve every ${formatDuration(halfLife)}` : operators[operator],
  ];
}

/** @param {MatchRules} matches */
function ofMatches(matches) {
  const { system, best, min_matches: needed = 1 } = matches;
  const names = { league: "League table", series: "Race series", ladder: `${systemNames[system]} ladder` };
  return [
    names[styleOf({ matches }) ?? "league"],
    best && `Best ${formatCount(best)} count`,
    needed > 1 && `Provisional until ${formatCount(needed)} matches`,
  ];
}
