// Reads what people type as the API wants it. What is not understood is passed on, for the server to name the fault.

/**
 * Takes a number as the console shows it, such as "1,500", and a time with a comma for its fraction.
 * @param {string} typed
 */
export function plainNumber(typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (text.includes(":")) return text.replace(",", ".");
  const grouped = /^[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$/.test(text);
  return grouped ? text.replace(/[, '’]/g, "") : text;
}

/**
 * Takes a count. Anything but plain digits stays text, so that "1.000" is refused and never read as 1.
 * @param {string} typed
 */
export function wholeNumber(typed) {
  const text = plainNumber(typed);
  return /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : typed.trim();
}

/**
 * Objects to a score such as "1.000" in a column that has no three decimal places. Much of the world writes a
 * thousand so, and the server would read it as 1.
 * @type {(typed: string, column: Partial<Column>) => string | undefined}
 */
export function doubtAbout(typed, { type = "integer", decimals = 0 }) {
  const parts = /^([+-]?[1-9]\d{0,2})\.(\d{3})$/.exec(plainNumber(typed));
  if (!parts || type === "float" || decimals >= 3) return undefined;
  return `“${typed}” could mean ${Number(parts[0])} or ${parts[1]},${parts[2]}. Type one of those.`;
}

/**
 * The digits of a score as it is typed, a time too, or undefined if the column cannot hold it.
 * @type {(typed: string, column: Column) => string | undefined}
 */
export function typedScore(typed, { type, decimals = 0 }) {
  const parts = /^([+-]?)(\d+(?::\d\d){0,2})(?:\.(\d*?)0*)?$/.exec(plainNumber(typed));
  if (!parts) return undefined;
  const [, sign, clock, fraction = ""] = parts;
  if (type !== "float" && fraction.length > decimals) return undefined;
  const whole = clock.split(":").reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return (sign === "-" ? "-" : "") + whole + (fraction && `.${fraction}`);
}

/** @type {Record<string, number>} */
const seconds = { w: 604_800, d: 86_400, h: 3600, m: 60, s: 1, ms: 0.001 };

const durationPart =
  /(\d+(?:\.\d+)?) *(ms|w(?:eeks?)?|d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) */gi;

/**
 * The seconds in a duration such as "1h30m" or "30 days", or NaN.
 * @param {string} text
 */
export function durationSeconds(text) {
  if (text === "" || text.replace(durationPart, "") !== "") return NaN;
  const parts = [...text.toLowerCase().matchAll(durationPart)];
  return parts.reduce((sum, [, count, unit]) => sum + Number(count) * (seconds[unit] ?? seconds[unit[0]]), 0);
}

/**
 * Writes a duration as the API does, which knows no days.
 * @param {string} typed
 */
export function plainDuration(typed) {
  const total = durationSeconds(typed);
  if (!Number.isInteger(total)) return typed;
  const counts = { h: Math.floor(total / 3600), m: Math.floor(total / 60) % 60, s: total % 60 };
  const parts = Object.entries(counts).map(([unit, count]) => (count > 0 ? count + unit : ""));
  return parts.join("") || "0s";
}

/**
 * Makes an id of a title. Letters that an id cannot hold leave a short code, so that two such titles differ.
 * @param {string} title
 * @param {string} stem stands for a title that has no Latin letter or digit
 * @param {number} longest
 */
export function slug(title, stem, longest) {
  const bare = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = bare.match(/[a-z0-9]+/g)?.join("-") ?? "";
  const whole = words !== "" && !/\p{L}/u.test(bare.replace(/[a-z]/g, ""));
  if (whole || title.trim() === "") return words.slice(0, longest);
  const hash = [...title].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 36 ** 4, 0);
  return `${(words || stem).slice(0, longest - 5)}-${hash.toString(36)}`;
}
