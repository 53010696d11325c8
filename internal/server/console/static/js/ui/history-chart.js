import { formatCount, formatScore } from "../lib/format.js";
import { periodName } from "../lib/periods.js";
import { lineChart } from "./line-chart.js";

/**
 * Draws a member's score in each period, oldest first, with their rank above it.
 * @param {Board} board
 * @param {PastEntry[]} history newest first, and not empty
 * @param {(period: string) => string} link
 */
export function historyChart(board, history, link) {
  const entries = history.toReversed();
  const points = entries.map(({ period, score, rank }) => ({
    score,
    caption: `${periodName(period.id)}: ${formatScore(score, board)}, ${rank ? `rank ${formatCount(rank)}` : "hidden"}`,
    label: rank ? `#${formatCount(rank)}` : undefined,
    href: link(period.id),
  }));
  const ends = [entries[0], history[0]].map(({ period }) => periodName(period.id));
  return lineChart(board, points, { label: "Score and rank in each period", ends });
}
