import { call, hasCode, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { formatCount, isolate } from "../lib/format.js";
import { isBetweenSeasons, kindOf, nextSeasonNews } from "../lib/periods.js";
import { kindInView, rankingName } from "../lib/rankings.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/forms.js";
import { scoreFields } from "../ui/score-fields.js";
import { toast } from "../ui/toast.js";

/**
 * @typedef {object} Receipt
 * @property {string} member
 * @property {boolean} duplicate
 * @property {{period: Period, segment?: string, changed: boolean, rank?: number, total: number}[]} results
 */

/**
 * Submits a score by hand, as a game's server would.
 * @param {Board} board
 * @param {View} view
 */
export function askForScore(board, view) {
  // With one id for the dialog, pressing the button again after a lost reply cannot count twice.
  const id = `console-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
  const member = input({ name: "member", required: true });
  const row = scoreFields(board);
  const source = input({ name: "source" });
  const sourceField = board.counter && field("Source", source, "The counter that was read, such as watch.");
  const names = (board.segments ?? []).filter((name) => !board.leagues || name !== "league");
  const segments = names.map((name) => ({
    name,
    control: input({
      name: `segments.${name}`,
      required: name === board.total_of,
      value: view.segment?.startsWith(`${name}:`) && view.segment.slice(name.length + 1),
    }),
  }));
  const segmentFields = segments.map(({ name, control }) => field(name, control, !control.required && "Optional."));

  ask({
    title: "Submit a score",
    text: "It counts now, under the board's rules, in each of its periods.",
    fields: [field("Member id", member), h("div", { class: "fields" }, row.elements, sourceField, segmentFields)],
    verb: "Submit",
    async action() {
      const values = segments.map(({ name, control }) => [name, control.value.trim()]).filter(([, value]) => value);
      const body = { id, member: member.value.trim(), ...row.read(), segments: Object.fromEntries(values) };
      if (source.value.trim()) Object.assign(body, { source: source.value.trim() });
      const receipt = await call("POST", path`v1/boards/${board.id}/scores`, { body }).catch((error) => {
        const waiting = hasCode(error, "no_open_period") && isBetweenSeasons(board);
        throw waiting ? new Error(`No season is running. ${nextSeasonNews(board)}`) : error;
      });
      toast(outcome(board, view, receipt));
    },
  });
}

/**
 * Tells how a score did in the ranking that is nearest to the one on screen, and names that ranking.
 * @type {(board: Board, view: View, receipt: Receipt) => string}
 */
function outcome(board, view, { member, duplicate, results }) {
  const ofKind = results.filter(({ period }) => kindOf(period.id) === kindInView(board, view));
  const result = ofKind.find(({ segment }) => segment === view.segment) ?? ofKind[0] ?? results[0];
  const saved = results.some(({ changed }) => changed) ? "Saved." : "Nothing changed.";
  const standing = result.rank ? `ranks ${formatCount(result.rank)} of ${formatCount(result.total)}` : "is not listed";
  return `${duplicate ? "The first try had been saved." : saved} ${isolate(member)} ${standing} in ${rankingName(board, result)}.`;
}
