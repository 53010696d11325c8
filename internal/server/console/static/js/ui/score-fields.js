import { editableScore } from "../lib/format.js";
import { plainNumber } from "../lib/typed.js";
import { field, input } from "./forms.js";

/**
 * The inputs for a score and its tiebreaks, named as the API names them. Numbers are read as strings, so that no
 * digit is lost.
 * @param {Board} board
 * @param {Pick<Entry, "score" | "tiebreaks">} [entry] fills them in
 */
export function scoreFields(board, entry) {
  const timed = board.format === "time";
  const score = input({ name: "score", required: true, value: entry && editableScore(entry.score, board) });
  const tiebreaks = (board.tiebreaks ?? []).map(({ name }) => ({
    name,
    control: input({
      name: `tiebreaks.${name}`,
      required: entry !== undefined || board.operator !== "sum",
      value: entry && String(entry.tiebreaks?.[name] ?? 0),
    }),
  }));
  return {
    elements: [
      field(timed ? "Time" : "Score", score, timed && "Such as 1:23.456, or seconds."),
      tiebreaks.map(({ name, control }) => field(name, control)),
    ],
    read() {
      const typed = tiebreaks.filter(({ control }) => control.value.trim());
      const pairs = typed.map(({ name, control }) => [name, plainNumber(control.value)]);
      return { score: plainNumber(score.value), tiebreaks: pairs.length > 0 ? Object.fromEntries(pairs) : undefined };
    },
  };
}
