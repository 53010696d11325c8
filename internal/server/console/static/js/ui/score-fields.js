import { editableScore } from "../lib/format.js";
import { doubtAbout, plainNumber } from "../lib/typed.js";
import { field, FieldError, input } from "./forms.js";

/**
 * The inputs for a score and its tiebreaks, named as the API names them.
 * @param {Board} board
 * @param {Pick<Entry, "score" | "tiebreaks">} [entry] fills them in
 */
export function scoreFields(board, entry) {
  const timed = board.format === "time";
  const score = input({ name: "score", required: true, value: entry && editableScore(entry.score, board) });
  const tiebreaks = (board.tiebreaks ?? []).map((column) => ({
    column,
    control: input({
      name: `tiebreaks.${column.name}`,
      required: entry !== undefined || board.operator !== "sum",
      value: entry && String(entry.tiebreaks?.[column.name] ?? 0),
    }),
  }));
  return {
    score,
    elements: [
      field(timed ? "Time" : "Score", score, timed && "Such as 1:23.456, or seconds."),
      tiebreaks.map(({ column, control }) => field(column.name, control)),
    ],
    read() {
      const typed = tiebreaks.filter(({ control }) => control.value.trim());
      const pairs = typed.map(({ column, control }) => [column.name, readScore(control, column)]);
      return { score: readScore(score, board), tiebreaks: pairs.length > 0 ? Object.fromEntries(pairs) : undefined };
    },
  };
}

/**
 * Reads an input as a string, so that no digit is lost.
 * @type {(control: HTMLInputElement, column: Column) => string}
 */
export function readScore(control, column) {
  refuseDoubt(control.name, control.value, column);
  return plainNumber(control.value);
}

/**
 * Throws if the score in a field can be read in two ways.
 * @type {(name: string, typed: unknown, column: Partial<Column>) => void}
 */
export function refuseDoubt(name, typed, column) {
  const doubt = typeof typed === "string" && doubtAbout(typed, column);
  if (doubt) throw new FieldError(name, doubt);
}
