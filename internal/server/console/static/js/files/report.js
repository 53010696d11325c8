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
  comparing: "Comparing with the board",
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
 * The rows of a dry run that will not count, though nothing is wrong with them.
 * @param {ImportReport} report
 */
export function leftOut({ duplicates, left_out: count, left_out_lines: lines }) {
  const where = `${count === 1 ? "line" : "lines"} ${lines.join(", ")}${count > lines.length ? " and more" : ""}`;
  return [
    duplicates > 0 && banner("note", `Imported before, and not counted again: ${counted(duplicates, "row")}.`),
    count > 0 && banner("note", `Left out, for want of a result: ${where}.`),
  ];
}

/**
 * The rows that were not or will not be imported, and why.
 * @param {ImportReport} report
 */
export function rowProblems({ bad, bad_rows: badRows, refused, refused_rows: refusedRows }) {
  return [
    rowList(counted(bad, "bad row"), bad, badRows),
    rowList(`${counted(refused, "row")} refused by the board`, refused, refusedRows),
  ];
}

/** @type {(title: string, count: number, rows: RowProblem[]) => Child} */
function rowList(title, count, rows) {
  const items = rows.map(({ detail }) => h("li", {}, inFormWords(detail)));
  return (
    count > 0 &&
    card(title, count > rows.length && `The first ${rows.length}`, h("ul", { class: "bad-rows scrolling" }, items))
  );
}

/**
 * The first ranks as they will be after the import.
 * @param {ImportReport} report of a dry run
 * @param {Board} [existing]
 */
export function firstRanks({ ranks = [], rules, period = "all", segment }, existing) {
  const board = existing ?? /** @type {Board} */ (rules);
  if (!board || ranks.length === 0) return undefined;
  const table = rankingTable(board, { label: "First ranks" });
  table.show({ period: { id: period }, entries: ranks });
  const ranking = [period !== "all" && period, segment].filter(Boolean).join(", ");
  return card("After the import", existing ? ranking : summary(board), table.element);
}

/** @param {ImportReport} report */
export function outcome(report) {
  const { accepted, unchanged, duplicates, names_kept: kept, names_replaced: renamed } = report;
  const omitted = report.left_out + report.bad + report.refused;
  const more = [
    unchanged > 0 && `${formatCount(unchanged)} of them changed nothing.`,
    duplicates > 0 && `${counted(duplicates, "row")} had been imported before.`,
    omitted > 0 && `Left out: ${counted(omitted, "row")}.`,
    report.cleared && "They replace the scores that were there.",
    kept > 0 && `Shown on this board alone, since the profile has another: ${counted(kept, "name")}.`,
    renamed > 0 && `Replaced: ${counted(renamed, "name")}.`,
  ];
  return { title: `Imported ${counted(accepted, "row")}`, details: more.filter(Boolean).join(" ") };
}
