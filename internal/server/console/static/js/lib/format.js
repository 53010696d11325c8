import { durationSeconds } from "./typed.js";

/**
 * Writes a score for people. It works on the digits, so none is lost.
 * @param {Score | string} score
 * @param {Column} column
 */
export function formatScore(score, column) {
  const text = digitsOf(score, column);
  const parts = /^(-?)(\d+)(?:\.(\d+))?$/.exec(text);
  if (!parts) return text; // it has an exponent
  const [, sign, whole, digits = ""] = parts;
  const places = column.matches?.system === "points" ? 0 : column.decimals; // points are nearly always whole
  const fraction = digits.padEnd(places ?? 0, "0");
  return (
    sign + (column.format === "time" ? clock(BigInt(whole)) : formatCount(BigInt(whole))) + (fraction && `.${fraction}`)
  );
}

/**
 * Writes a score for an input, so that it is read back as the same value.
 * @param {Score | string} score
 * @param {Column} column
 */
export function editableScore(score, column) {
  return column.format === "time" ? formatScore(score, { ...column, operator: undefined }) : String(score);
}

/** @type {(change: Score, column: Column) => string} */
export function formatChange(change, column) {
  return (Number(change) > 0 ? "+" : "") + formatScore(change, column);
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
 * @param {string | number} instant
 * @param {"short" | "medium"} [timeStyle] medium has the seconds
 */
export function formatInstant(instant, timeStyle = "short") {
  return new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle });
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

/**
 * Writes one of the API's durations, in days if it is a whole number of them.
 * @param {string} duration
 */
export function formatDuration(duration) {
  const days = durationSeconds(duration) / 86_400;
  return Number.isInteger(days) && days > 1 ? `${days}d` : duration;
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * Keeps a user's text that runs right to left from reordering the words and numbers around it, as `<bdi>` does for
 * an element. Other text is left as it is.
 * @param {string} text
 */
export function isolate(text) {
  const mayReorder = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u;
  // Isolates within the text could close this one early, or leave it open.
  return mayReorder.test(text) ? `\u2068${text.replace(/[\u2066-\u2069]/g, "")}\u2069` : text;
}

/**
 * Drops case and accents, for searching.
 * @param {string} text
 */
export function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Names a member within a sentence. Names repeat, so it gives the id too.
 * @param {Person} person
 */
export function mention({ member, profile }) {
  const name = profile?.name;
  return name && name !== member ? `${isolate(name)} (${isolate(member)})` : isolate(member);
}

/** @param {Person} entry */
export function displayName(entry) {
  return entry.profile?.name || entry.member;
}

/** @param {Board} board */
export function boardTitle(board) {
  return board.title || board.id;
}

/**
 * A decaying score is an estimate that changes by the second, and an average has no end, so both are shown rounded.
 * @type {(score: Score | string, column: Column) => string}
 */
function digitsOf(score, { operator, type, decimals }) {
  const value = Number(score);
  if (operator === "decay") return value >= 1 ? value.toFixed(1) : value.toPrecision(2);
  return type === "float" && decimals ? value.toFixed(decimals) : String(score);
}

/** @param {bigint} seconds */
function clock(seconds) {
  const two = (/** @type {bigint} */ part) => String(part % 60n).padStart(2, "0");
  return seconds < 3600n
    ? `${seconds / 60n}:${two(seconds)}`
    : `${seconds / 3600n}:${two(seconds / 60n)}:${two(seconds)}`;
}
