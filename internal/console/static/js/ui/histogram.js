import { h, svg } from "../lib/dom.js";
import { counted, formatCount, formatTick } from "../lib/format.js";

/**
 * Draws how the scores of a ranking are spread, with the bucket of the median picked out.
 * @param {Board} board
 * @param {Stats} stats of a ranking that has entries
 */
export function histogram(board, { histogram: buckets, median }) {
  const tallest = Math.max(...buckets.map(({ count }) => count));
  const medianIndex = buckets.findLastIndex(({ from }) => Number(from) <= Number(median));
  const slot = 100 / buckets.length;
  const bars = buckets.map(({ from, to, count }, index) => {
    const height = count > 0 ? Math.max(2, (100 * count) / tallest) : 0;
    const across = { x: `${slot * (index + 0.08)}%`, width: `${slot * 0.84}%` };
    return svg(
      "g",
      { class: index === medianIndex ? "bucket median" : "bucket" },
      svg("title", {}, `${formatTick(from, board)} to ${formatTick(to, board)}: ${counted(count, "entry", "entries")}`),
      svg("rect", { class: "target", ...across, height: "100%" }),
      svg("rect", { ...across, y: `${100 - height}%`, height: `${height}%`, rx: 2 }),
    );
  });
  const [lowest, highest] = [buckets[0].from, buckets[buckets.length - 1].to].map((score) => formatTick(score, board));
  return h(
    "figure",
    { class: "histogram" },
    h(
      "div",
      { class: "axis" },
      h("span", {}, `Tallest bar: ${formatCount(tallest)}`),
      h("span", { class: "key" }, "Median"),
    ),
    svg("svg", { role: "img", "aria-label": `Histogram of scores from ${lowest} to ${highest}` }, bars),
    h("div", { class: "axis" }, h("span", {}, lowest), h("span", {}, highest)),
  );
}
