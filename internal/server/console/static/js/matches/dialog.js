// Entering and amending a match or an adjustment by hand.

import { absentOn, call, get, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { hasDeviation, needsTwoSides, styleOf } from "../lib/matches.js";
import { may } from "../lib/rights.js";
import { instant, score } from "../rules/controls.js";
import { ask } from "../ui/dialog.js";
import { field, FieldError, input, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { adjustmentRow, segmentFields, sideRow } from "./sides.js";

/**
 * Offers a new match, in the segment that is on screen.
 * @type {(board: Board, view: View, onSaved?: () => void) => Child}
 */
export function enterButton(board, { segment = "" }, onSaved) {
  const colon = segment.indexOf(":");
  const segments = segment ? { [segment.slice(0, colon)]: [segment.slice(colon + 1)] } : undefined;
  const sides = styleOf(board) === "series" ? [{ place: 1 }, { place: 2 }, { place: 3 }] : [{}, {}];
  const onclick = () => askForMatch(board, { sides, segments }, onSaved);
  return may.write && h("button", { id: "enter-match", class: "primary", onclick }, icon("plus"), "Enter a match");
}

/**
 * @param {Board} board
 * @param {Partial<StoredMatch>} match with an id, it is amended, and keeps whatever the form does not show
 * @param {() => void} [onSaved]
 */
export function askForMatch(board, match, onSaved) {
  const noun = match.adjust ? "adjustment" : "match";
  // With one id for the dialog, pressing the button again after a lost reply cannot count twice.
  const suggested = `${noun}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  const id = input({ name: "id", required: true, value: match.id ?? suggested, disabled: Boolean(match.id) });
  const at = instant("at", match.at);
  at.element.removeAttribute("required");
  const weight = score("weight", match.weight);
  const takesWeight = !match.adjust && !hasDeviation(board);
  const segments = segmentFields(board, "segments", match.segments, "match");
  const sides = match.adjust ? adjustmentList(board, match.adjust) : sideList(board, match.sides ?? []);
  let ownID = match.id;

  async function save() {
    const chosen = id.value.trim();
    const route = path`v1/boards/${board.id}/matches/${chosen}`;
    const body = { ...sides.read(), at: at.read(), weight: weight.read(), segments: segments.read(), data: match.data };
    if (chosen !== ownID && (await get(route).catch(absentOn("match_not_found")))) {
      throw new FieldError("id", "The board has a match with this id already. Amend that one, or choose another id.");
    }
    ownID = chosen;
    await call("PUT", route, { body });
    toast(`The ${noun} is saved.`);
    onSaved?.();
  }

  const dialog = ask({
    title: match.id ? `Amend ${isolate(match.id)}` : match.adjust ? "Make an adjustment" : "Enter a match",
    text: explanation(board, match),
    fields: [
      sides.elements,
      h(
        "div",
        { class: "fields" },
        field("Id", id),
        field("When", at.element, !match.id && "Empty: now."),
        takesWeight && field("Weight", weight.element, "Empty: 1."),
        segments.elements,
      ),
    ],
    verb: `Save ${noun}`,
    action: save,
  });
  dialog.classList.add("match");
}

/** @type {(board: Board, match: Partial<StoredMatch>) => string} */
function explanation(board, match) {
  const isLadder = styleOf(board) === "ladder";
  if (match.adjust) return isLadder ? "It sets a member's rating." : "It adds points, or with a minus takes them away.";
  if (match.id) return isLadder ? "All later ratings follow." : "The table follows.";
  const teams = board.matches?.system === "glicko2" ? "" : " Write a side of several as ana + bo.";
  return `A result is a number, or DNF for a side that did not finish.${teams}`;
}

/** @type {(board: Board, adjustments: Side[]) => {elements: Child, read: () => object}} */
function adjustmentList(board, adjustments) {
  const rows = adjustments.map((adjustment, index) => adjustmentRow(board, adjustment, index));
  return {
    elements: h("div", { class: "rows" }, ...rows.map(({ fields }) => h("div", { class: "row" }, fields))),
    read: () => ({ adjust: rows.map((row) => row.read()) }),
  };
}

/** @type {(board: Board, sides: Side[]) => {elements: Child, read: () => object}} */
function sideList(board, sides) {
  const kind = select(
    { name: "results" },
    [
      ["score", "Scores: the highest wins"],
      ["place", "Places: 1 is best"],
    ],
    sides.some(({ place }) => place) ? "place" : "score",
  );
  const isByPlace = () => kind.value === "place";
  const list = h("div", { class: "rows" });
  const isFixed = needsTwoSides(board);
  let rows = sides.map((side) => sideRow(board, side));

  /** @param {ReturnType<typeof sideRow>[]} next */
  function show(next) {
    rows = next;
    const lines = rows.map((row, index) => {
      row.number(index);
      const onclick = () => show(rows.filter((other) => other !== row));
      const label = `Remove side ${index + 1}`;
      const remove = h(
        "button",
        { type: "button", "aria-label": label, disabled: rows.length <= 2, onclick },
        icon("close"),
      );
      return h("div", { class: "row" }, row.fields, !isFixed && remove);
    });
    fill(
      list,
      lines,
      !isFixed && h("button", { id: "add-side", type: "button", onclick: add }, icon("plus"), "Add a side"),
    );
  }
  function add() {
    const row = sideRow(board, isByPlace() ? { place: rows.length + 1 } : {});
    show([...rows, row]);
    row.focus();
  }
  show(rows);
  return {
    elements: [list, field("Results are", kind)],
    read: () => ({ sides: rows.map((row) => row.read(isByPlace())) }),
  };
}
