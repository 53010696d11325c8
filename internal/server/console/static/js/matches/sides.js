// The inputs for one side of a match. They are named as the API names their fields, so that its faults find them.

import { hasDeviation, styleOf } from "../lib/matches.js";
import { plainNumber, wholeNumber } from "../lib/typed.js";
import { score } from "../rules/controls.js";
import { field, input } from "../ui/forms.js";

/**
 * @param {Board} board
 * @param {string} prefix
 * @param {Side["segments"]} given these are always shown
 * @param {"match" | "side"} level adds the names that usually describe a whole match, or one side
 */
export function segmentFields(board, prefix, given, level) {
  const levelOf = (/** @type {string} */ name) =>
    styleOf(board) === "series" || board.teams?.[name] ? "side" : "match";
  const controls = (board.segments ?? [])
    .filter((name) => given?.[name] || levelOf(name) === level)
    .map((name) => ({ name, ...severalInput(`${prefix}.${name}`, [given?.[name] ?? []].flat()) }));
  return {
    elements: controls.map(({ name, element }) => field(name, element)),
    read: () =>
      Object.fromEntries(controls.map(({ name, read }) => [name, read()]).filter(([, all]) => all.length > 0)),
  };
}

/**
 * A line of ids or values with a plus between them. A comma would not do, since "Ruiz, Ana" is an id.
 * @type {(name: string, values: string[]) => {element: HTMLInputElement, read: () => string[]}}
 */
function severalInput(name, values) {
  const written = values.join(" + ");
  const element = input({ name, value: written });
  const typed = () => element.value.split(" + ").flatMap((value) => value.trim() || []);
  return { element, read: () => (element.value === written ? values : typed()) };
}

/**
 * @param {Board} board
 * @param {Side} side
 */
export function sideRow(board, side) {
  const who = severalInput("side.member", side.member ? [side.member] : (side.members ?? []));
  who.element.required = !side.unnamed;
  const written = side.finished === false ? "DNF" : String(side.score ?? side.place ?? "");
  const result = input({ name: "side.score", required: true, value: written });
  const advantage = score("side.advantage", side.advantage);
  const segments = segmentFields(board, "side.segments", side.segments, "side");
  const fields = [
    field(side.unnamed ? `Member, besides ${side.unnamed} erased` : "Member id", who.element),
    field("Result", result),
    ...(board.matches?.system === "elo" ? [field("Advantage", advantage.element)] : []),
    ...segments.elements,
  ];
  return {
    fields,
    focus: () => who.element.focus(),
    /** @param {number} index among the sides */
    number(index) {
      for (const control of fields.flatMap((each) => [...each.querySelectorAll("input")])) {
        control.name = control.name.replace(/^sides?(\.\d+)?/, `sides.${index}`);
      }
    },
    /** @param {boolean} isByPlace */
    read(isByPlace) {
      const members = who.read();
      return {
        ...(members.length === 1 ? { member: members[0] } : { members }),
        ...resultOf(result.value, isByPlace),
        unnamed: side.unnamed,
        advantage: advantage.read(),
        segments: segments.read(),
      };
    },
  };
}

/** @type {(typed: string, isByPlace: boolean) => object} */
function resultOf(typed, isByPlace) {
  if (/^\s*dnf\s*$/i.test(typed)) return { finished: false };
  return isByPlace ? { place: wholeNumber(typed) } : { score: plainNumber(typed) };
}

/** @type {(board: Board, adjustment: Side, index: number) => {fields: Child, read: () => object}} */
export function adjustmentRow(board, adjustment, index) {
  const { unnamed } = adjustment;
  const prefix = `adjust.${index}`;
  const member = input({
    name: `${prefix}.member`,
    required: true,
    disabled: Boolean(unnamed),
    value: adjustment.member,
  });
  const amount = score(`${prefix}.score`, adjustment.score);
  const deviation = score(`${prefix}.deviation`, adjustment.deviation);
  const segments = segmentFields(board, `${prefix}.segments`, adjustment.segments, "side");
  const amountName = board.matches?.system === "openskill" ? "Mean" : styleOf(board) === "ladder" ? "Rating" : "Points";
  return {
    fields: [
      field(unnamed ? "An erased member" : "Member id", member),
      field(amountName, amount.element),
      hasDeviation(board) && field("Deviation", deviation.element),
      segments.elements,
    ],
    read: () => ({
      member: member.value.trim() || undefined,
      unnamed,
      score: amount.read(),
      deviation: deviation.read(),
      segments: segments.read(),
    }),
  };
}
