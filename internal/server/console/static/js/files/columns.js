// What each column of a file is read as.

import { h } from "../lib/dom.js";
import { slug } from "../lib/typed.js";
import { select } from "../ui/forms.js";

/**
 * The column, counted from 0, for each role: "member", "score", "at", "name", "id", or one such as "segment:city"
 * and "tiebreak:time".
 * @typedef {Record<string, number>} Roles
 */

const plainRoles = { member: "Member id", score: "Score", name: "Name", at: "Date and time", id: "Row id" };

/** @param {ImportReport} report */
export function chosenRoles({ chosen }) {
  const own = chosen.filter(({ role, name }) => name || role in plainRoles);
  /** @type {Roles} */
  const roles = Object.fromEntries(
    own.map(({ role, name, position }) => [name ? `${role}:${name}` : role, position - 1]),
  );
  return roles;
}

/**
 * Guesses the member's and the score's columns of a file whose headings are not the API's.
 * @param {ImportReport} report
 * @returns {Roles}
 */
export function guessRoles({ columns, sample }) {
  const positions = [...columns.keys()];
  const headed = (/** @type {RegExp} */ pattern) =>
    positions.filter((at) => pattern.test(columns[at].replaceAll("_", " ")));
  const isNumeric = (/** @type {number} */ at) =>
    sample.filter(({ cells }) => looksNumeric(cells[at])).length > sample.length / 2;
  const scores = [
    ...headed(/^score$/i),
    ...headed(/\b(score|points|pts|time|total|result|steps|amount)\b/i).filter(isNumeric),
  ];
  const score = scores[0] ?? positions.findLast(isNumeric);
  const members = [
    ...headed(/^member$/i),
    ...headed(/\b(member|player|user|username|runner|athlete|driver|product)\b/i),
    ...headed(/\b(id|name)\b/i),
    ...positions.filter((at) => !isNumeric(at)),
    ...positions,
  ];
  const member = members.find((at) => at !== score);
  if (member === undefined || score === undefined) return {};
  const name = columns.findIndex(isNameHeading);
  return [-1, member, score].includes(name) ? { member, score } : { member, score, name };
}

/**
 * The server takes a column with this heading for the names, unless it is told to leave those alone.
 * @param {string} heading
 */
export function isNameHeading(heading) {
  return folded(heading) === "name";
}

/** @param {string} [cell] */
export function looksNumeric(cell = "") {
  const isDate = /\d[-/.]\d\d?[-/.]\d/.test(cell);
  return !isDate && /^[^\p{L}]*\d([^\p{L}]|[hms])*$/u.test(cell);
}

/**
 * The import's parameters for some roles. A column goes by its heading where it can, since columns that all go by
 * position leave the server to guess whether the first row is data.
 * @param {Roles} roles
 * @param {string[]} headings empty if the first row is data
 * @returns {Query}
 */
export function columnQuery(roles, headings) {
  const spelled = headings.map(folded);
  const column = (/** @type {number} */ at) => {
    const isUnique = spelled[at] && spelled.indexOf(spelled[at]) === spelled.lastIndexOf(spelled[at]);
    return isUnique && !/^#\d/.test(headings[at]) ? headings[at] : `#${at + 1}`;
  };
  const pairs = Object.entries(roles).map(([role, at]) => [...role.split(":"), column(at)]);
  const named = (/** @type {string} */ kind) =>
    pairs.filter(([role]) => role === kind).map(([, name, at]) => `${name}=${at}`);
  return {
    ...Object.fromEntries(pairs.filter(([role]) => role in plainRoles).map(([role, at]) => [`${role}_column`, at])),
    segment_column: named("segment"),
    tiebreak_column: named("tiebreak"),
  };
}

/**
 * The first rows of a file, with a picker above each column.
 * @param {ImportReport} report
 * @param {Roles} roles
 * @param {Board | undefined} board undefined if the import is to make it
 * @param {(roles: Roles) => void} onChange
 */
export function columnTable({ columns, sample }, roles, board, onChange) {
  const roleAt = (/** @type {number} */ at) => Object.keys(roles).find((role) => roles[role] === at) ?? "";
  const headings = columns.map((heading, at) => {
    const current = roleAt(at);
    const picker = select(
      { id: `column-${at + 1}`, "aria-label": `Read ${heading || `column ${at + 1}`} as` },
      roleOptions(board, heading, at, current),
      current,
    );
    picker.options[0].disabled = isAlwaysRead(current, heading, board);
    picker.addEventListener("change", () => {
      const others = Object.entries(roles).filter(([, position]) => position !== at);
      onChange(Object.fromEntries(picker.value ? [...others, [picker.value, at]] : others));
    });
    return h("th", { scope: "col", class: current && "used" }, picker, h("bdi", {}, heading || `Column ${at + 1}`));
  });
  const rows = sample.map(({ line, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(line)),
      columns.map((_, at) => h("td", { class: roleAt(at) && "used" }, h("bdi", {}, cells[at]))),
    ),
  );
  const table = h(
    "table",
    { class: "sample" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Line"), headings)),
    h("tbody", {}, rows),
  );
  return h("div", { class: "ranking-frame" }, table);
}

/** @type {(board: Board | undefined, heading: string, at: number, current: string) => import("../ui/forms.js").Option[]} */
function roleOptions(board, heading, at, current) {
  const own = slug(heading, "column", 32) || `column-${at + 1}`;
  const segments = board ? (board.segments ?? []) : [own];
  const tiebreaks = board ? (board.tiebreaks ?? []).map(({ name }) => name) : [own];
  const named = new Set([...segments.map((name) => `segment:${name}`), ...tiebreaks.map((name) => `tiebreak:${name}`)]);
  if (current.includes(":")) named.add(current);
  /** @type {import("../ui/forms.js").Option[]} */
  const more = [...named].map((role) => [
    role,
    role.replace("segment:", "Segment: ").replace("tiebreak:", "Tiebreak: "),
  ]);
  return [["", "Not imported"], ...Object.entries(plainRoles), ...more];
}

/**
 * Whether the server finds a column by its heading, and cannot be told to leave it.
 * @type {(role: string, heading: string, board?: Board) => boolean}
 */
function isAlwaysRead(role, heading, board) {
  const [kind, name] = role.split(":");
  if (kind === "at") return folded(heading) === "at";
  return Boolean(board && name) && folded(heading) === folded(name);
}

/** Headings match whatever their case and padding. */
function folded(heading = "") {
  return heading.toLowerCase().replace(/[\s_-]+/g, "");
}
