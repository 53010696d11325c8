import { formatScore } from "../lib/format.js";

/**
 * Writes places on a chart's scale, as briefly as keeps them true to the eye.
 * @param {Score[]} scores evenly spaced
 * @param {Column} column
 */
export function formatTicks(scores, { order, type, format }) {
  const values = scores.map(Number);
  /** Without the board's places, a round score has no zeros after its point. */
  const inFull = (/** @type {Score} */ score) => formatScore(score, { order, type, format });
  if (format === "time")
    return scores.map((score) => inFull(type === "float" ? Number(Number(score).toFixed(3)) : score));

  const digits = digitsNeeded(values);
  if (digits === undefined) return scores.map(inFull);
  const options = { notation: notationFor(values, digits), maximumSignificantDigits: digits };
  return values.map((value) => (value === 0 ? "0" : value.toLocaleString("en-US", options)));
}

/**
 * How many digits put each value within a thousandth of a step of its place, or undefined if six do not.
 * @param {number[]} values
 */
function digitsNeeded(values) {
  const step = Math.abs(values.length > 1 ? values[1] - values[0] : values[0] / 100);
  const isClose = (/** @type {number} */ digits) =>
    values.every((value) => Math.abs(Number(value.toPrecision(digits)) - value) < step / 1000);
  return [1, 2, 3, 4, 5, 6].find(isClose);
}

/** @type {(values: number[], digits: number) => "scientific" | "compact" | "standard"} */
function notationFor(values, digits) {
  const largest = Math.max(...values.map(Math.abs));
  if (largest >= 1e15 || largest < 1e-4) return "scientific";
  return largest >= 1e5 && digits <= 4 ? "compact" : "standard";
}
