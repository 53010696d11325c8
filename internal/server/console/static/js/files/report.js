// How an import's report and progress are shown.

import { h, setText } from "../lib/dom.js";
import { counted, formatBytes, formatCount } from "../lib/format.js";
import { summary } from "../rules/summary.js";
import { card } from "../ui/cards.js";
import { rankingTable } from "../ui/ranking-table.js";
import { banner } from "../ui/states.js";
import { inFormWords } from "./options.js";

/** @type {Record<string, string>} */
const stages = {
  sending: "Sending the file",
  reading: "Reading",
  checking: "Checking rows",
  comparing: "Comparing names",
  ranking: "Ranking",
  writing: "Writing rows",
};

export function progressBar() {
  const label = h("span");
  const bar = h("progress", { "aria-label": "Progress" });
  const element = h("div", { class: "progress", role: "status", hidden: true }, label, bar);
  return {
    element,
    /** @param {import("./upload.js").Progress} [progress] none hides the bar */
    show(progress) {
      element.hidden = !progress;
      if (!progress) return;
      const { stage, done, total } = progress;
      const amount = stage === "sending" ? formatBytes : formatCount;
      setText(label, `${stages[stage] ?? stage}: ${amount(done)}${total ? ` of ${amount(total)}` : ""}`);
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
    },
  };
}

/**
 * The warnings, and the rows that were not or will not be imported.
 * @param {ImportReport} report
 * @param {boolean} boardExists
 */
export function findings(report, boardExists) {
  // The advice to choose an operator cannot be taken on a board that has one.
  const advice = (/** @type {string} */ detail) => (boardExists ? detail.replace(/\. Pass --operator.*/, "") : detail);
  return [
    report.warnings.map(({ detail }) => banner("warning", inFormWords(advice(detail)))),
    rowProblems(counted(report.bad, "bad row"), report.bad, report.bad_rows),
    rowProblems(`${counted(report.refused, "row")} refused by the board`, report.refused, report.refused_rows),
  ];
}

/** @type {(title: string, count: number, rows: RowProblem[]) => Child} */
function rowProblems(title, count, rows) {
  const items = rows.map(({ detail }) => h("li", {}, inFormWords(detail)));
  return (
    count > 0 &&
    card(title, count > rows.length && `The first ${rows.length}`, h("ul", { class: "bad-rows scrolling" }, items))
  );
}

/**
 * The first ranks that the file alone gives.
 * @param {ImportReport} report of a dry run
 * @param {Board} [existing]
 */
export function firstRanks({ ranks = [], rules }, existing) {
  const board = existing ?? /** @type {Board} */ (rules);
  if (!board || ranks.length === 0) return undefined;
  const table = rankingTable(board, { label: "First ranks" });
  table.show({ period: { id: "all" }, entries: ranks });
  return card("First ranks", existing ? "From this file alone" : summary(board), table.element);
}

/** @param {ImportReport} report */
export function outcome({ accepted, unchanged, duplicates, bad, refused, names_replaced: renamed }) {
  const more = [
    unchanged > 0 && `${formatCount(unchanged)} of them changed nothing.`,
    duplicates > 0 && `${counted(duplicates, "row")} had been imported before.`,
    bad + refused > 0 && `Left out: ${counted(bad + refused, "row")}.`,
    renamed > 0 && `Replaced: ${counted(renamed, "name")}.`,
  ];
  return { title: `Imported ${counted(accepted, "row")}`, details: more.filter(Boolean).join(" ") };
}
