import { fill, h, setText, svg } from "../lib/dom.js";
import { counted, formatCount, formatScore } from "../lib/format.js";
import { difference, scoreOf, unitsOf } from "../lib/scores.js";
import { formatTicks } from "./ticks.js";

/** How many characters fit along the scale of the narrowest chart. */
const scaleWidth = 40;

/** @typedef {{label: string, at: number}} Mark a place on the scale, counted in bars from the left */

/**
 * Draws how the scores of a ranking are spread, with the bucket of the median picked out.
 * @param {Board} board
 */
export function histogram(board) {
  const readout = h("span");
  const onpointerleave = (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || pick(undefined);
  const bars = svg("svg", { class: "bars", role: "img", "aria-label": "Histogram of scores", onpointerleave });
  const scale = svg("svg", { class: "scale", "aria-hidden": "true" });
  const axis = h("div", { class: "axis" }, readout, h("span", { class: "key" }, "Median"));

  /** @type {Bucket[]} */
  let buckets = [];
  /** @type {Score | undefined} where the reader has pointed. It is a score, since buckets change with the ranking. */
  let picked;

  const tallest = () => Math.max(...buckets.map(({ count }) => count));

  /** @param {Score} score */
  function indexOf(score) {
    const index = buckets.findLastIndex(({ from }) => difference(board, from, score) <= 0);
    return Math.max(0, index);
  }

  /** @param {number} index */
  function caption(index) {
    const name = bucketName(board, buckets[index], index === buckets.length - 1);
    return `${name}: ${counted(buckets[index].count, "entry", "entries")}`;
  }

  /** @param {Score | undefined} score */
  function pick(score) {
    picked = score;
    const index = score === undefined ? -1 : indexOf(score);
    [...bars.children].forEach((bar, at) => bar.classList.toggle("picked", at === index));
    setText(readout, index < 0 ? `Tallest bar: ${formatCount(tallest())}` : caption(index));
  }

  /** @type {(bucket: Bucket, index: number) => SVGElement} */
  function bar({ from, count }, index) {
    const slot = 100 / buckets.length;
    const height = count > 0 ? Math.max(2, (100 * count) / tallest()) : 0;
    const across = { x: `${slot * (index + 0.08)}%`, width: `${slot * 0.84}%` };
    return svg(
      "g",
      { class: "bucket", onpointerenter: () => pick(from) },
      svg("title", {}, caption(index)),
      svg("rect", { class: "target", ...across, height: "100%" }),
      svg("rect", { ...across, y: `${100 - height}%`, height: `${height}%`, rx: 2 }),
    );
  }

  /** @param {Mark} mark */
  function tick({ label, at }) {
    const x = `${(100 * at) / buckets.length}%`;
    const text = svg("text", { x, y: 16, "text-anchor": "middle" }, label);
    return svg("g", {}, svg("line", { x1: x, x2: x, y2: 4 }), text);
  }

  return {
    element: h("figure", { class: "histogram" }, axis, bars, scale),
    /** @param {Stats} stats of a ranking that has entries */
    show(stats) {
      buckets = stats.histogram;
      fill(bars, buckets.map(bar));
      fill(scale, scaleOf(board, buckets).map(tick));
      bars.children[indexOf(stats.median)].classList.add("median");
      pick(picked);
    },
  };
}

/**
 * The marks under the bars. Bars of one score each are marked under their middles, and others at the edges between
 * them. The outer edges are the lowest and highest score, which are seldom round, and stand below the chart.
 * @type {(board: Board, buckets: Bucket[]) => Mark[]}
 */
function scaleOf(board, buckets) {
  if (buckets.length === 1) return [{ label: bucketName(board, buckets[0], true), at: 0.5 }];
  const holdsOneScore = (/** @type {Bucket} */ { from, to }, /** @type {number} */ index) =>
    unitsOf(board, to) - unitsOf(board, from) === (index === buckets.length - 1 ? 0n : 1n);
  const single = buckets.every(holdsOneScore);
  const starts = buckets.slice(single ? 0 : 1).map(({ from }) => from);
  const marks = formatTicks(starts, board).map((label, index) => ({ label, at: index + (single ? 0.5 : 1) }));
  return thinned(marks, buckets.length, board.format === "time" ? [1, 2, 3, 4, 5, 6, 12, 20] : [1, 2, 4, 5, 10, 20]);
}

/**
 * Picks evenly spaced marks whose labels neither run into each other nor leave the chart. Of the ways to do so, it
 * takes the one with the roundest labels.
 * @type {(marks: Mark[], bars: number, strides: number[]) => Mark[]}
 */
function thinned(marks, bars, strides) {
  const character = bars / scaleWidth;
  const width = character * Math.max(...marks.map(({ label }) => label.length));
  const margin = width / 2 - character;
  const inside = marks.filter(({ at }) => margin <= at && at <= bars - margin);
  const ways = strides
    .filter((stride) => stride >= width + 2 * character)
    .flatMap((stride) => inside.slice(0, stride).map((_, first) => inside.filter((_, at) => at % stride === first)));
  const enough = Math.min(3, Math.max(...ways.map((way) => way.length)));
  return ways.filter((way) => way.length >= enough).sort((a, b) => roughness(a) - roughness(b))[0] ?? [];
}

/**
 * The significant digits of the average label, less a little for each label, so that more win among equals.
 * @param {Mark[]} marks
 */
function roughness(marks) {
  const digits = marks.map(({ label }) => label.replace(/\D/g, "").replace(/^0+|0+$/g, "").length);
  return digits.reduce((sum, count) => sum + count) / marks.length - marks.length / 15;
}

/**
 * Names the scores that a bucket counts. Its upper edge is not among them, unless it is the last.
 * @type {(board: Board, bucket: Bucket, isLast: boolean) => string}
 */
function bucketName(board, { from, to }, isLast) {
  if (String(from) === String(to)) return formatScore(from, board);
  if (board.type === "float") return formatTicks([from, to], board).join(isLast ? " to " : " to under ");
  const [lowest, highest] = [unitsOf(board, from), unitsOf(board, to) - (isLast ? 0n : 1n)];
  const names = [...new Set([lowest, highest])].map((units) => formatScore(scoreOf(board, units), board));
  return names.join(" to ");
}
