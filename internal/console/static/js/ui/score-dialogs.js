import { call, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { displayName, formatCount, formatScore } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { hasEnded, periodName } from "../lib/periods.js";
import { ask } from "./dialog.js";
import { field, input } from "./forms.js";
import { toast } from "./toast.js";

/**
 * Submits a score by hand, as a game's server would.
 * @param {Board} board
 * @param {View} view
 */
export function askForScore(board, view) {
  const member = input({ name: "member", required: true });
  const row = rowFields(board, view);
  ask({
    title: "Submit a score",
    text: "It counts now, under the board's rules, in each of its periods.",
    fields: [field("Member id", member), row.element],
    verb: "Submit",
    action: () => submit(board, { member: member.value.trim(), ...row.read() }),
  });
}

/**
 * Sets a member's score in one period, even to a worse one.
 * @param {Board} board
 * @param {View} view
 * @param {Period} period
 * @param {Entry} entry
 */
export function askForCorrection(board, view, period, entry) {
  const row = rowFields(board, view, entry);
  const reach = board.segments?.length ? ", on the whole board and in any segment named below" : "";
  const rest = board.rollup ? "The longer periods follow." : "Other periods stay as they are.";
  ask({
    title: `Correct the score of ${displayName(entry)}`,
    text: `This replaces ${formatScore(entry.score, board)} in “${periodName(period.id)}”${reach}. ${rest}`,
    fields: row.element,
    verb: "Correct score",
    action: () =>
      submit(board, {
        member: entry.member,
        operator: "latest",
        data: entry.data,
        ...aimAt(board, period),
        ...row.read(),
      }),
  });
}

/**
 * Directs a submission to one period. A rollup board takes no `period`, so a past day is named by its last instant,
 * which is also newer than anything that the day has seen.
 * @param {Board} board
 * @param {Period} period
 */
function aimAt(board, period) {
  if (!board.rollup) return { period: period.id };
  if (!period.ends_at || !hasEnded(period)) return {};
  return { at: new Date(Date.parse(period.ends_at) - 1).toISOString().replace("Z", "999Z") };
}

/**
 * The inputs for a score, its tiebreaks and its segments. Numbers are sent as they are typed, in strings.
 * @param {Board} board
 * @param {View} view
 * @param {Entry} [entry]
 */
function rowFields(board, view, entry) {
  // With one id for the dialog, pressing the button again after a lost reply cannot count twice.
  const id = `console-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
  const timed = board.format === "time";
  const score = input({
    name: "score",
    required: true,
    value: entry && String(entry.score),
    placeholder: timed && "1:23.456",
  });
  const tiebreaks = (board.tiebreaks ?? []).map(({ name }) => ({
    name,
    control: input({
      name: `tiebreak.${name}`,
      required: board.operator !== "sum",
      value: entry && String(entry.tiebreaks?.[name]),
    }),
  }));
  const segments = (board.segments ?? []).map((name) => ({
    name,
    control: input({
      name: `segment.${name}`,
      placeholder: "optional",
      value: view.segment?.startsWith(`${name}:`) && view.segment.slice(name.length + 1),
    }),
  }));
  const filledIn = (/** @type {typeof segments} */ fields) =>
    Object.fromEntries(fields.map(({ name, control }) => [name, control.value.trim()]).filter(([, value]) => value));
  return {
    element: h(
      "div",
      { class: "fields" },
      field(timed ? "Time" : "Score", score),
      [...tiebreaks, ...segments].map(({ name, control }) => field(name, control)),
    ),
    read: () => ({ id, score: score.value.trim(), tiebreaks: filledIn(tiebreaks), segments: filledIn(segments) }),
  };
}

/**
 * @param {Board} board
 * @param {{member: string} & Record<string, unknown>} body
 */
async function submit(board, body) {
  const { duplicate, results } = await call("POST", path`v1/boards/${board.id}/scores`, { body });
  const [{ rank, total, changed }] = results;
  const outcome = duplicate ? "The first try had been saved." : changed ? "Saved." : "Nothing changed.";
  const standing = rank ? `ranks ${formatCount(rank)} of ${formatCount(total)}` : "is not listed";
  toast(`${outcome} ${body.member} ${standing}.`);
  refresh();
}
