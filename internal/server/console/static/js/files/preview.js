import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { debounced } from "../lib/timing.js";
import { card } from "../ui/cards.js";
import { banner, explain } from "../ui/states.js";
import { chosenRoles, columnQuery, columnTable, guessRoles, isNameHeading, looksNumeric } from "./columns.js";
import { importOptions, inFormWords } from "./options.js";
import { findings, firstRanks } from "./report.js";

/**
 * Shows how one file would be read, and lets the user choose otherwise. Each choice is tried in a dry run, so what is
 * shown is what the server will do.
 * @param {object} subject
 * @param {Board} [subject.board] undefined if the import is to make it
 * @param {(query: Query, signal: AbortSignal) => Promise<ImportReport>} subject.send
 * @param {(verdict: {rows: number, warnings: number} | undefined) => void} subject.onVerdict what can be imported, or
 * undefined while that is being found out
 * @param {AbortSignal} signal
 */
export function filePreview({ board, send, onVerdict }, signal) {
  /** @type {import("./columns.js").Roles | undefined} */
  let roles;
  /** @type {string[]} the first row, which a dry run without headings no longer reports */
  let headings = [];
  const headed = h("input", { type: "checkbox", name: "headed", checked: true, onchange: () => check() });
  const options = importOptions(board);
  const [table, results] = [h("div"), h("div", { class: "stack" })];
  const columns = card("Columns", h("label", { class: "tick" }, headed, "The first row has headings"), table);
  columns.hidden = true;

  function query() {
    const chosen = options.read();
    const { name, ...others } = roles ?? {};
    const keepsNames =
      Boolean(chosen.no_names) || (roles !== undefined && name === undefined && headings.some(isNameHeading));
    return {
      ...chosen,
      ...columnQuery(keepsNames ? others : (roles ?? {}), headed.checked ? headings : []),
      no_names: keepsNames,
    };
  }

  /** @type {(wanted: AbortSignal) => Promise<{report: ImportReport, problem?: string}>} */
  function dryRun(wanted) {
    return send({ ...query(), dry_run: true }, wanted).then(
      (report) => ({ report }),
      (error) => {
        if (error instanceof ApiError && error.report) return { report: error.report, problem: error.message };
        throw error;
      },
    );
  }

  /** @type {(wanted: AbortSignal) => Promise<void>} */
  async function run(wanted) {
    const { report, problem } = await dryRun(wanted);
    if (report.sheets) options.showSheets(report);
    if (headings.length === 0) headings = report.columns;
    if (report.chosen.length > 0) roles = { ...roles, ...chosenRoles(report) };
    if (!roles && report.columns.length > 0) {
      roles = guessRoles(report);
      headed.checked = !looksNumeric(headings[roles.score]);
      return run(wanted);
    }
    show(report, problem);
  }

  /** @type {(report: ImportReport, problem?: string) => void} */
  function show(report, problem) {
    showColumns(report);
    const lacking = !columns.hidden && ["member", "score"].find((role) => roles?.[role] === undefined);
    const reason = lacking
      ? `Choose the column that holds the ${lacking === "member" ? "member's id" : "score"}.`
      : problem;
    const blocker =
      reason &&
      h("p", { class: "problem", role: "alert" }, inFormWords(reason.replace(/\. The first is line .*/s, "")));
    fill(results, blocker, !lacking && [findings(report, Boolean(board)), firstRanks(report, board)]);
    onVerdict({ rows: reason ? 0 : report.rows - report.bad, warnings: report.warnings.length });
  }

  /** @param {ImportReport} report */
  function showColumns(report) {
    const focused = document.activeElement?.id;
    const choose = (/** @type {import("./columns.js").Roles} */ chosen) => {
      roles = chosen;
      showColumns(report); // at once, since the next choice may come before the dry run ends
      check();
    };
    columns.hidden = report.columns.length === 0;
    const scrolled = table.firstElementChild?.scrollLeft;
    fill(table, columnTable(report, roles ?? {}, board, choose));
    table.firstElementChild?.scrollTo({ left: scrolled });
    document.getElementById(focused ?? "")?.focus({ preventScroll: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    fill(
      results,
      banner("warning", inFormWords(explain(error)), h("button", { type: "button", onclick: check }, "Try again")),
    );
    onVerdict({ rows: 0, warnings: 0 });
  }

  const runSoon = debounced(100, signal, run, fail);
  function check() {
    onVerdict(undefined);
    runSoon();
  }

  options.element.addEventListener("change", ({ target }) => {
    // Another sheet or encoding has other headings.
    if (target instanceof HTMLSelectElement && ["sheet", "encoding"].includes(target.name)) {
      roles = undefined;
      headings = [];
    }
    check();
  });
  check();
  return { elements: [columns, card("Options", null, options.element), results], query };
}
