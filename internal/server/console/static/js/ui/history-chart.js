import { h, svg } from "../lib/dom.js";
import { formatCount, formatScore } from "../lib/format.js";
import { periodName } from "../lib/periods.js";
import { difference, lead } from "../lib/scores.js";
import { formatTicks } from "./ticks.js";

/** More ranks than this would run into each other on a phone. */
const mostLabels = 10;

/**
 * Draws a member's score in each period, oldest first, with their rank above it. Better is always up.
 * @param {Board} board
 * @param {PastEntry[]} history newest first, and not empty
 * @param {(period: string) => string} link
 */
export function historyChart(board, history, link) {
  const entries = history.toReversed();
  const scores = entries.map(({ score }) => score).sort((a, b) => lead(board, b, a));
  const [best, worst] = [scores[0], scores[scores.length - 1]];
  const range = difference(board, worst, best);
  const points = entries.map((entry, index) => ({
    entry,
    x: (100 * (index + 0.5)) / entries.length,
    y: range === 0 ? 50 : 15 + (70 * difference(board, entry.score, best)) / range,
  }));

  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const labelEvery = Math.ceil(points.length / mostLabels);
  const dots = points.map(({ entry, x, y }, index) => {
    const rank = entry.rank && formatCount(entry.rank);
    const standing = rank ? `rank ${rank}` : "hidden";
    const caption = `${periodName(entry.period.id)}: ${formatScore(entry.score, board)}, ${standing}`;
    const labelled = (points.length - 1 - index) % labelEvery === 0;
    return svg(
      "a",
      { href: link(entry.period.id), "aria-label": caption },
      svg("title", {}, caption),
      svg("circle", { cx: `${x}%`, cy: `${y}%`, r: 4 }),
      labelled && Boolean(rank) && svg("text", { x: `${x}%`, y: `${y}%`, dy: -11 }, `#${rank}`),
    );
  });

  const ends = new Set([entries[0], history[0]]);
  return h(
    "figure",
    { class: "history" },
    h(
      "div",
      { class: "scale" },
      formatTicks(range === 0 ? [best] : [best, worst], board).map((label) => h("span", {}, label)),
    ),
    svg(
      "svg",
      { role: "group", "aria-label": "Score and rank in each period" },
      (range === 0 ? ["50%"] : ["15%", "85%"]).map((y) => svg("line", { x2: "100%", y1: y, y2: y })),
      // Only the line is stretched to fit, so that dots stay round and text sharp.
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `${points[0].x},100 ${line} ${points[points.length - 1].x},100` }),
        svg("polyline", { points: line }),
      ),
      dots,
    ),
    h(
      "div",
      { class: "axis" },
      [...ends].map(({ period }) => h("span", {}, periodName(period.id))),
    ),
  );
}
