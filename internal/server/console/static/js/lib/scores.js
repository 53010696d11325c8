// Arithmetic on scores. It goes by their digits, since a JavaScript number cannot tell most of int64 apart.

/**
 * Counts a score in the smallest steps that its column can tell apart. A float has no such steps, and gives 0.
 * @type {(column: Column, score: Score | string) => bigint}
 */
export function unitsOf({ type, decimals = 0 }, score) {
  if (type === "float") return 0n;
  const [whole, fraction = ""] = String(score).split(".");
  return BigInt(whole + fraction.padEnd(decimals, "0"));
}

/** @type {(column: Column, units: bigint) => string} */
export function scoreOf({ decimals = 0 }, units) {
  const digits = String(units < 0n ? -units : units).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return (units < 0n ? "-" : "") + digits.slice(0, point) + (decimals > 0 ? `.${digits.slice(point)}` : "");
}

/**
 * One score less another. A large difference is rounded, but its sign is always right.
 * @type {(column: Column, a: Score | string, b: Score | string) => number}
 */
export function difference(column, a, b) {
  if (column.type === "float") return Number(a) - Number(b);
  return Number(scoreOf(column, unitsOf(column, a) - unitsOf(column, b)));
}

/**
 * By how much one score is better than another. It is negative for a worse one.
 * @type {typeof difference}
 */
export function lead(column, a, b) {
  return column.order === "desc" ? difference(column, a, b) : difference(column, b, a);
}

/**
 * Moves a score by as much as another has moved.
 * @type {(column: Column, score: Score | string, move: {from: Score | string, to: Score | string}) => string}
 */
export function shifted(column, score, { from, to }) {
  if (column.type === "float") return String(Number(score) - Number(from) + Number(to));
  return scoreOf(column, unitsOf(column, score) - unitsOf(column, from) + unitsOf(column, to));
}
