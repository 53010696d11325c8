// Which columns of a file hold the members and the scores, where its headings are not the API's.

const scoreHeadings = [
  /^score$/,
  /\b(net|chip) ?time\b/,
  /\b(score|points|pts|total|result|steps|amount)\b/,
  /\b(finish|official|elapsed)\b.*\btime\b|^time$/,
  /\b(time|par|strokes)\b/,
];
/** Numbers that describe a runner or a part of a race, and are nobody's result. */
const otherNumbers = /\b(start|pace|split|lap|gap|behind|bib|no|nr|number|id|age|year|born|date|phone|zip)\b|^#$/;
const places = /\b(place|pos|position|rank)\b/;
const noResult = /^(dnf|dns|dsq|dq|wd|cut|n\/a|[-–—]*)$/i;

const firstName = /^(first|given|fore) ?(name)?$/;
const lastName = /^(last|family|sur) ?(name)?$/;

/**
 * The positions of the columns whose headings, in lower case, match.
 * @type {(columns: string[], pattern: RegExp) => number[]}
 */
function headed(columns, pattern) {
  return [...columns.keys()].filter((at) => pattern.test(columns[at].toLowerCase().replaceAll("_", " ")));
}

/**
 * Leaves out a role for which no column is likely, so that the user is asked.
 * @param {ImportReport} report
 * @returns {import("./columns.js").Roles}
 */
export function guessRoles({ columns, sample }) {
  const isNumeric = (/** @type {number} */ at) => holdsNumbers(sample, at);
  const positions = [...columns.keys()];
  const candidates = positions.filter((at) => isNumeric(at) && !headed(columns, otherNumbers).includes(at));
  const score = [
    ...headed(columns, scoreHeadings[0]),
    ...scoreHeadings.flatMap((pattern) => headed(columns, pattern)).filter((at) => candidates.includes(at)),
    ...candidates.filter((at) => !headed(columns, places).includes(at)).reverse(),
    ...candidates,
  ].at(0);

  const fullName = [headed(columns, firstName)[0], headed(columns, lastName)[0]];
  const hasFullName = fullName.every((at) => at !== undefined);
  const alone = (/** @type {number[]} */ all) => all.filter((at) => at !== score).map((at) => [at]);
  const member = [
    ...alone(headed(columns, /^member$/)),
    ...alone(headed(columns, /\b(member|player|user|username|runner|athlete|driver|product)\b/)),
    ...alone(headed(columns, /\bid\b/)),
    ...(hasFullName ? [fullName] : []),
    ...alone(headed(columns, /\bname\b/)),
    ...alone(positions.filter((at) => !isNumeric(at))),
    ...alone(positions),
  ].at(0);
  const name = [...alone(headed(columns, /^name$/)), ...(hasFullName ? [fullName] : [])].find((all) =>
    all.every((at) => !member?.includes(at)),
  );
  return { ...(member && { member }), ...(score !== undefined && { score: [score] }), ...(name && { name }) };
}

/** @type {(sample: ImportReport["sample"], at: number) => boolean} */
function holdsNumbers(sample, at) {
  const values = sample.map(({ cells }) => cells[at] ?? "").filter((cell) => !noResult.test(cell));
  return values.filter(looksNumeric).length > values.length / 2;
}

/**
 * The overall places win over the times, since they have the judges' decisions in them.
 * @type {typeof guessRoles}
 */
export function guessRace(report) {
  const { score, ...roles } = guessRoles(report);
  const [place] = headed(report.columns, /^(overall )?(place|pos\.?|position|rank)$/);
  return { ...roles, ...(place === undefined ? score && { score } : { place: [place] }) };
}

/** @type {typeof guessRoles} */
export function guessFixtures({ columns, sample }) {
  const [at] = headed(columns, /^(at|date)$/);
  const sides = headed(columns, /home|away|visit|team|player|white|black|winner|loser/);
  const results = [...headed(columns, /goals|score|points|pts|^ft[ha]g$/), ...sides];
  const [home, away] = sides.filter((position) => !holdsNumbers(sample, position));
  const [homeScore, awayScore] = new Set(results.filter((position) => holdsNumbers(sample, position)));
  const found = Object.entries({ home, homeScore, away, awayScore, at }).filter(([, at]) => at !== undefined);
  return Object.fromEntries(found.map(([role, position]) => [role, [position]]));
}

/**
 * A column that is not in use, and could tell two people of one name apart.
 * @type {(columns: string[], roles: import("./columns.js").Roles) => number | undefined}
 */
export function spareID(columns, roles) {
  const used = Object.values(roles).flat();
  return headed(columns, /\b(bib|id|no|nr|number|licen[cs]e)\b|^#$/).find((at) => !used.includes(at));
}

/** @param {string} [cell] */
export function looksNumeric(cell = "") {
  // 1.41.07 is a time, as some clubs write it.
  const isDate = /\d[-/]\d\d?[-/]\d|\d{4}\.\d\d?\.\d|\d\.\d\d?\.\d{4}/.test(cell);
  return cell === "E" || (!isDate && /^[^\p{L}]*\d([^\p{L}]|[hms])*$/u.test(cell));
}
