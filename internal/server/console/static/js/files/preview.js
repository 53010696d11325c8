import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { debounced } from "../lib/timing.js";
import { card } from "../ui/cards.js";
import { banner, explain } from "../ui/states.js";
import { chosenRoles, columnQuery, columnTable } from "./columns.js";
import { looksNumeric, spareID } from "./guess.js";
import { importOptions, inFormWords } from "./options.js";
import { questionCard, questionsOf, warningBanner } from "./questions.js";
import { firstRanks, leftOut, rowProblems } from "./report.js";

/**
 * What pressing Import would do.
 * @typedef {object} Verdict
 * @property {boolean} ready
 * @property {number} [rows]
 * @property {number} [warnings]
 * @property {number} [questions] that are still to be answered
 * @property {boolean} [replaces]
 */

/**
 * Shows how one file would be read, and lets the user choose otherwise. Each choice is tried in a dry run, so what is
 * shown is what the server will do.
 * @param {object} subject
 * @param {Board} [subject.board] undefined if the import is to make it
 * @param {string} subject.name of the file
 * @param {(query: Query, signal: AbortSignal) => Promise<ImportReport>} subject.send
 * @param {(verdict: Verdict | undefined) => void} subject.onVerdict is given undefined while a dry run is under way
 * @param {AbortSignal} signal
 */
export function filePreview({ board, name, send, onVerdict }, signal) {
  /** @type {import("./columns.js").Roles | undefined} */
  let roles;
  /** @type {string[]} the first row, which a dry run without headings no longer reports */
  let headings = [];
  const headed = h("input", { type: "checkbox", name: "headed", checked: true, onchange: () => check() });
  const options = importOptions(board, name);
  const [table, asked, results] = [h("div"), h("div", { class: "stack questions" }), h("div", { class: "stack" })];
  const columns = card("Columns", h("label", { class: "tick" }, headed, "The first row has headings"), table);
  columns.hidden = true;

  /** @returns {Query} */
  function query() {
    // A board that is deleted meanwhile must not be made again with other rules.
    const own = { no_new_board: Boolean(board) };
    return { ...options.read(), ...columnQuery(roles ?? {}, headed.checked ? headings : [], options.shape()), ...own };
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
    const shape = options.shape();
    if (!roles && report.columns.length > 0 && (shape.isOfMatches || report.chosen.length === 0)) {
      roles = shape.guess(report);
      headed.checked = !looksNumeric(headings[roles.score?.[0]]);
      return run(wanted);
    }
    if (report.chosen.length > 0) roles = { ...roles, ...chosenRoles(report, shape) };
    show(report, problem);
  }

  /** @type {(report: ImportReport, problem?: string) => void} */
  function show(report, problem) {
    showColumns(report);
    const lacking = !columns.hidden && options.shape().needs.find(([some]) => !some.some((role) => roles?.[role]));
    if (lacking) {
      fill(asked);
      fill(results, blocker(`Choose the column that holds the ${lacking[1]}.`));
      return onVerdict({ ready: false });
    }
    const questions = questionsOf(report, query(), answer);
    questions.find(({ code }) => code === "repeated_members")?.answers.push(...tellApart(report));
    fill(asked, questions.map(questionCard));

    const onlyDoubts = problem?.startsWith("the file leaves");
    fill(
      results,
      problem && !onlyDoubts && blocker(problem.replace(/\. The first is line .*/s, "")),
      report.warnings.map(({ code, detail }) => warningBanner(detail, waysOn(code, report))),
      leftOut(report),
      rowProblems(report),
      firstRanks(report, board),
    );
    const rows = report.rows - report.bad - report.left_out - report.duplicates;
    onVerdict({
      ready: !problem && questions.length === 0 && rows + report.names_replaced > 0,
      rows,
      warnings: report.warnings.length,
      questions: questions.length,
      replaces: Boolean(query().replace),
    });
  }

  /** @param {string} reason */
  const blocker = (reason) => h("p", { class: "problem", role: "alert" }, inFormWords(reason));

  /** @param {Answer} chosen */
  function answer(chosen) {
    options.answer(chosen);
    check();
  }

  /**
   * What can still be done about a warning.
   * @type {(code: string, report: ImportReport) => import("./questions.js").Question["answers"]}
   */
  function waysOn(code, report) {
    const askAgain = () => {
      options.accepted.delete(code);
      check();
    };
    if (options.accepted.has(code)) return [{ label: "Ask again", choose: askAgain }];
    return code === "repeated_members" ? tellApart(report) : [];
  }

  /**
   * Offers a column such as Bib as the id, where the rows that repeat a name may be two people's.
   * @type {(report: ImportReport) => import("./questions.js").Question["answers"]}
   */
  function tellApart({ doubts, warnings }) {
    const spare = spareID(headings, roles ?? {});
    if (spare === undefined || ![...doubts, ...warnings].some(({ code }) => code === "repeated_members")) return [];
    const choose = () => {
      roles = { name: roles?.member ?? [], ...roles, member: [spare] };
      check();
    };
    return [{ label: `They are two people: use ${headings[spare]} as the id`, choose }];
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
    fill(table, columnTable(report, roles ?? {}, { board, shape: options.shape() }, choose));
    table.firstElementChild?.scrollTo({ left: scrolled });
    document.getElementById(focused ?? "")?.focus({ preventScroll: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    fill(
      results,
      banner("warning", inFormWords(explain(error)), h("button", { type: "button", onclick: check }, "Try again")),
    );
    onVerdict({ ready: false });
  }

  const runSoon = debounced(100, signal, run, fail);
  function check() {
    onVerdict(undefined);
    runSoon();
  }

  options.element.addEventListener("change", ({ target }) => {
    // Another sheet or encoding has other headings, and another shape other roles.
    if (target instanceof HTMLSelectElement && ["sheet", "encoding", "shape"].includes(target.name)) {
      roles = undefined;
      headings = [];
    }
    check();
  });
  check();
  return { elements: [columns, asked, card("Options", null, options.element), results], query };
}
