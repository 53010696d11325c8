/**
 * Writes a score for people. It works on the digits, so none is lost.
 * @param {Score} score
 * @param {Column} column
 */
export function formatScore(score, column) {
  const text = column.operator === "decay" ? faded(Number(score)) : String(score);
  const parts = /^(-?)(\d+)(?:\.(\d+))?$/.exec(text);
  if (!parts) return text; // it has an exponent
  const [, sign, whole, digits = ""] = parts;
  const fraction = digits.padEnd(column.decimals ?? 0, "0");
  return (
    sign + (column.format === "time" ? clock(BigInt(whole)) : formatCount(BigInt(whole))) + (fraction && `.${fraction}`)
  );
}

/**
 * Writes a place on a chart's scale, which has no room for seventeen digits.
 * @param {Score} score
 * @param {Column} column
 */
export function formatTick(score, column) {
  if (Math.abs(Number(score)) >= 1e12) return Number(score).toExponential(3);
  return formatScore(column.type === "float" ? Number(Number(score).toPrecision(6)) : score, column);
}

/** @param {number | bigint} count */
export function formatCount(count) {
  return count.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/**
 * Writes an instant in the reader's time zone.
 * @param {string} instant
 */
export function formatInstant(instant) {
  return new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Writes a time to wait, such as "2d 04:10:09".
 * @param {number} milliseconds
 */
export function formatWait(milliseconds) {
  const day = 86_400_000;
  const days = Math.floor(milliseconds / day);
  return (days > 0 ? `${days}d ` : "") + new Date(milliseconds % day).toISOString().slice(11, 19);
}

/** @param {{member: string, profile?: Profile}} entry */
export function displayName(entry) {
  return entry.profile?.name || entry.member;
}

/** @param {Board} board */
export function boardTitle(board) {
  return board.title || board.id;
}

/**
 * A decaying score is an estimate that changes by the second, so it is shown rounded.
 * @param {number} value
 */
function faded(value) {
  return value >= 1 ? value.toFixed(1) : value.toPrecision(2);
}

/** @param {bigint} seconds */
function clock(seconds) {
  const two = (/** @type {bigint} */ part) => String(part % 60n).padStart(2, "0");
  return seconds < 3600n
    ? `${seconds / 60n}:${two(seconds)}`
    : `${seconds / 3600n}:${two(seconds / 60n)}:${two(seconds)}`;
}
