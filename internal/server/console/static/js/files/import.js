import { absentOn, ApiError, hasCode } from "../lib/api.js";
import { readBoard } from "../lib/boards.js";
import { fill, h, setText } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { links, refresh } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { idTaken, namingFields } from "../rules/naming.js";
import { boardHeader } from "../ui/board-header.js";
import { card, pageHeader } from "../ui/cards.js";
import { longForm } from "../ui/forms.js";
import { emptyState } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { inFormWords } from "./options.js";
import { filePicker } from "./picker.js";
import { filePreview } from "./preview.js";
import { outcome, progressBar, rowProblems } from "./report.js";
import { upload } from "./upload.js";

const largestFile = 256 * 2 ** 20;

/**
 * Imports a file into a board, or into a new one that is made to fit it.
 * @param {Visit} visit
 */
export async function importScreen({ params, signal }) {
  const board = params.board ? await readBoard(params.board, signal) : undefined;
  if (!(board ? may.write : may.administer)) {
    throw new ApiError(403, {
      code: "forbidden",
      detail: board
        ? "Importing needs an admin or server key, and a server that takes writes."
        : "Making a board needs an admin key.",
    });
  }
  const body = h("div", { class: "stack" });
  let forFile = new AbortController();
  const picker = filePicker(signal, (file) => {
    forFile.abort();
    forFile = new AbortController();
    const tooLarge = h(
      "p",
      { class: "problem", role: "alert" },
      "The file is over 256 MiB. Split it, or use laurel import, which has no limit.",
    );
    fill(
      body,
      file.size > largestFile ? tooLarge : importForm(board, file, finish, AbortSignal.any([signal, forFile.signal])),
    );
  });

  /** @type {(id: string, report: ImportReport) => void} */
  function finish(id, report) {
    const { title, details } = outcome(report);
    const see = h("a", { id: "see-ranking", class: "button primary", href: links.ranking(id) }, "See the ranking");
    picker.remove();
    fill(
      body,
      h(
        "div",
        { class: "card" },
        emptyState(title, details, see, h("button", { onclick: refresh }, "Import another file")),
      ),
      rowProblems(report),
    );
    scrollTo(0, 0);
    see.focus();
  }

  const about = [
    "Its rules are made to fit. To choose them yourself, ",
    h("a", { href: links.newBoard }, "make the board first"),
    ".",
  ];
  return [board ? boardHeader(board, "Import") : pageHeader("Board from a file", about), picker, body];
}

/**
 * @param {Board | undefined} board
 * @param {File} file
 * @param {(id: string, report: ImportReport) => void} onDone
 * @param {AbortSignal} signal
 */
function importForm(board, file, onDone, signal) {
  const progress = progressBar();
  const button = h("button", { id: "import", type: "submit", class: "primary" });
  const naming = namingFields({ title: file.name.replace(/\.\w+$/, "").replaceAll("_", " ") });
  /** @type {(id: string, query: Query, signal: AbortSignal) => Promise<ImportReport>} */
  const send = (id, query, wanted) => upload(id, file, query, wanted, progress.show);

  // A dry run for a new board names one that nobody has made, so the id may be typed meanwhile.
  const trialID = board?.id ?? `preview-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
  const preview = filePreview(
    {
      board,
      name: file.name,
      send: (query, wanted) => send(trialID, query, wanted),
      onVerdict(verdict) {
        button.disabled = !verdict?.ready;
        setText(button, verdict ? importLabel(verdict) : "Checking…");
        if (verdict) progress.show();
      },
    },
    signal,
  );
  const choices = h("div", { class: "stack" }, preview.elements);

  /** The id of the new board, once an import into it has begun and may have made it. */
  let begun = "";

  async function run() {
    const { id, title } = board ?? naming.read();
    if (!board && id !== begun && (await readBoard(id, signal).catch(absentOn("board_not_found")))) throw idTaken(id);
    begun = id;
    const writing = new AbortController();
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal: writing.signal });
    const warn = () => toast("The import stopped when you left it. Import the same file again to finish it.");
    signal.addEventListener("abort", warn, { signal: writing.signal });
    choices.inert = true;
    try {
      onDone(id, await send(id, { ...preview.query(), title: !board && title }, signal));
    } catch (error) {
      throw importFailure(error, preview.query());
    } finally {
      writing.abort();
      choices.inert = false;
      progress.show();
    }
  }

  const name = !board && card("The new board", null, h("div", { class: "fields padded" }, naming.elements));
  return longForm(run, h("div", { class: "stack" }, choices, name), [progress.element, button]);
}

/**
 * The button names the questions and the warnings, which may be further down than the user has looked.
 * @param {import("./preview.js").Verdict} verdict
 */
function importLabel({ ready, rows = 0, warnings = 0, questions = 0, replaces }) {
  if (questions > 0) return `Answer ${counted(questions, "question")} first`;
  if (!ready || rows === 0) return "Import";
  const verb = replaces ? "Replace the scores with" : "Import";
  return `${verb} ${counted(rows, "row")}` + (warnings > 0 ? ` despite ${counted(warnings, "warning")}` : "");
}

/** @type {(error: unknown, query: Query) => unknown} */
function importFailure(error, { again }) {
  if (hasCode(error, "unreachable", "unavailable") && again) {
    return new Error("The import was cut off. To finish it, untick “Count imported rows again”, and press Import.");
  }
  if (hasCode(error, "unreachable", "unavailable")) {
    return new Error(
      "The import was cut off, and some rows may be in. Press Import again to finish it: no row counts twice.",
    );
  }
  return error instanceof ApiError ? new Error(inFormWords(error.message)) : error;
}
