import { h, svg } from "../lib/dom.js";
import { difference, lead } from "../lib/scores.js";
import { formatTicks } from "./ticks.js";

/** @typedef {{score: Score, caption: string, label?: string, href?: string}} Point */

/** More labels than this would run into each other on a phone. */
const mostLabels = 10;

/** More dots than this would hide the line, unless they are small. */
const mostLargeDots = 40;

/**
 * Draws scores evenly from left to right. Better is always up.
 * @param {Board} board
 * @param {Point[]} points not empty
 * @param {{label: string, ends: string[]}} words what the chart shows, and where its first and last points lie
 */
export function lineChart(board, points, { label, ends }) {
  const scores = points.map(({ score }) => score).sort((a, b) => lead(board, b, a));
  const [best, worst] = [scores[0], scores[scores.length - 1]];
  const range = difference(board, worst, best);
  const placed = points.map((point, index) => ({
    ...point,
    x: (100 * (index + 0.5)) / points.length,
    y: range === 0 ? 50 : 15 + (70 * difference(board, point.score, best)) / range,
  }));

  const line = placed.map(({ x, y }) => `${x},${y}`).join(" ");
  const labelEvery = Math.ceil(points.length / mostLabels);
  const dots = placed.map(({ caption, label, href, x, y }, index) => {
    const labelled = (points.length - 1 - index) % labelEvery === 0;
    return svg(
      "a",
      { href, role: !href && "img", "aria-label": caption },
      svg("title", {}, caption),
      svg("circle", { cx: `${x}%`, cy: `${y}%`, r: points.length > mostLargeDots ? 1.5 : 4 }),
      labelled && label && svg("text", { x: `${x}%`, y: `${y}%`, dy: -11 }, label),
    );
  });

  return h(
    "figure",
    { class: "history" },
    h(
      "div",
      { class: "scale" },
      formatTicks(range === 0 ? [best] : [best, worst], board).map((tick) => h("span", {}, tick)),
    ),
    svg(
      "svg",
      { role: "group", "aria-label": label },
      (range === 0 ? ["50%"] : ["15%", "85%"]).map((y) => svg("line", { x2: "100%", y1: y, y2: y })),
      // Only the line is stretched to fit, so that dots stay round and text sharp.
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `${placed[0].x},100 ${line} ${placed[placed.length - 1].x},100` }),
        svg("polyline", { points: line }),
      ),
      dots,
    ),
    h(
      "div",
      { class: "axis" },
      [...new Set(ends)].map((end) => h("span", {}, end)),
    ),
  );
}
