// What each column of a file is read as.

import { h } from "../lib/dom.js";
import { slug } from "../lib/typed.js";
import { select } from "../ui/forms.js";

/**
 * The columns, counted from 0, for each role: "member", "score", "at", "name", "id", or one such as "segment:city"
 * and "tiebreak:time". A member, a name or a segment may join several.
 * @typedef {Record<string, number[]>} Roles
 */

/** @typedef {import("./shapes.js").Shape} Shape */

/** Begins the value of an option that joins a column to those that have a role. */
const joined = "+";

/** @type {(report: ImportReport, shape: Shape) => Roles} */
export function chosenRoles({ chosen }, shape) {
  /** @type {Roles} */
  const roles = {};
  // The server calls a match's places and its first side's results the score.
  const isKnown = (/** @type {string} */ role) => role in shape.roles && !(shape.isOfMatches && role === "score");
  for (const { role, name, position } of chosen.filter(({ role, name }) => name || isKnown(role))) {
    (roles[name ? `${role}:${name}` : role] ??= []).push(position - 1);
  }
  return roles;
}

/**
 * Gives a column a role, or none, in place of what it had.
 * @type {(roles: Roles, at: number, option: string) => Roles}
 */
function withRole(roles, at, option) {
  const left = Object.entries(roles).map(([role, all]) => [role, all.filter((position) => position !== at)]);
  /** @type {Roles} */
  const next = Object.fromEntries(left.filter(([, all]) => all.length > 0));
  const role = option.replace(joined, "");
  if (role) next[role] = option.startsWith(joined) ? [...(next[role] ?? []), at] : [at];
  if (role === "place") delete next.score;
  if (role === "score") delete next.place;
  return next;
}

/**
 * The import's parameters for some roles. A column goes by its heading where it can, since columns that all go by
 * position leave the server to guess whether the first row is data.
 * @param {Roles} roles
 * @param {string[]} headings empty if the first row is data
 * @param {Shape} shape
 * @returns {Query}
 */
export function columnQuery(roles, headings, shape) {
  const spelled = headings.map(folded);
  const column = (/** @type {number} */ at) => {
    const isUnique = spelled[at] && spelled.indexOf(spelled[at]) === spelled.lastIndexOf(spelled[at]);
    return isUnique && !/^#\d|[+=]/.test(headings[at]) ? headings[at] : `#${at + 1}`;
  };
  const pairs = Object.entries(roles).map(([role, all]) => [...role.split(":"), all.map(column).join("+")]);
  const named = (/** @type {string} */ kind) =>
    pairs.filter(([role]) => role === kind).map(([, name, at]) => `${name}=${at}`);
  return {
    ...shape.query(Object.fromEntries(pairs.filter(([role]) => role in shape.roles))),
    segment_column: named("segment"),
    tiebreak_column: named("tiebreak"),
  };
}

/**
 * The first rows of a file, with a picker above each column.
 * @param {ImportReport} report
 * @param {Roles} roles
 * @param {{board?: Board, shape: Shape}} target without a board, the import is to make it
 * @param {(roles: Roles) => void} onChange
 */
export function columnTable({ columns, sample }, roles, { board, shape }, onChange) {
  const roleAt = (/** @type {number} */ at) => Object.keys(roles).find((role) => roles[role].includes(at)) ?? "";
  const headings = columns.map((heading, at) => {
    const current = roleAt(at);
    const isJoined = roles[current]?.indexOf(at) > 0;
    const picker = select(
      { id: `column-${at + 1}`, "aria-label": `Read ${heading || `column ${at + 1}`} as` },
      [...roleOptions(board, shape, heading, at, current), ...joinOptions(roles, at, shape)],
      isJoined ? joined + current : current,
    );
    picker.options[0].disabled = isAlwaysRead(current, heading, board);
    picker.addEventListener("change", () => onChange(withRole(roles, at, picker.value)));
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

/** @type {(board: Board | undefined, shape: Shape, heading: string, at: number, current: string) => import("../ui/forms.js").Option[]} */
function roleOptions(board, shape, heading, at, current) {
  const own = slug(heading, "column", 32) || `column-${at + 1}`;
  const segments = board ? (board.segments ?? []) : [own];
  const tiebreaks = board ? (board.tiebreaks ?? []).map(({ name }) => name) : [own];
  const named = new Set([...segments.map((name) => `segment:${name}`), ...tiebreaks.map((name) => `tiebreak:${name}`)]);
  if (current.includes(":")) named.add(current);
  /** @type {import("../ui/forms.js").Option[]} */
  const more = [...Object.keys(shape.roles), ...named].map((role) => [role, roleLabel(role, shape)]);
  return [["", "Not imported"], ...more];
}

/** @type {(roles: Roles, at: number, shape: Shape) => import("../ui/forms.js").Option[]} */
function joinOptions(roles, at, shape) {
  return Object.keys(roles)
    .filter((role) => /^(member$|name$|segment:)/.test(role) && roles[role][0] !== at)
    .map((role) => [joined + role, `+ ${roleLabel(role, shape)}`]);
}

/** @type {(role: string, shape: Shape) => string} */
function roleLabel(role, shape) {
  return shape.roles[role] ?? role.replace("segment:", "Segment: ").replace("tiebreak:", "Tiebreak: ");
}

/**
 * Whether the server finds a column by its heading, and cannot be told to leave it.
 * @type {(role: string, heading: string, board?: Board) => boolean}
 */
function isAlwaysRead(role, heading, board) {
  const [kind, name] = role.split(":");
  if (kind === "at" || kind === "name") return folded(heading) === kind;
  return Boolean(board && name) && folded(heading) === folded(name);
}

/** Headings match whatever their case and padding. */
function folded(heading = "") {
  return heading.toLowerCase().replace(/[\s_-]+/g, "");
}
