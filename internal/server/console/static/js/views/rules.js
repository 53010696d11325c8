import { absentOn, call, exchange, hasCode, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boardTitle, isolate } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { naming, sections } from "../rules/catalog.js";
import { consequencesOf } from "../rules/consequences.js";
import { checkDraft, differences, draftOf, mergePatch, rebase, rulesOf, unsaved } from "../rules/draft.js";
import { rulesForm } from "../rules/form.js";
import { ruleProblem } from "../rules/problems.js";
import { effectsOfRebuild, rebuiltRules } from "../rules/rebuild.js";
import { boardHeader } from "../ui/board-header.js";
import { agree, askForBoardID, consequences } from "../ui/dialog.js";
import { longForm } from "../ui/forms.js";
import { banner } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/** @typedef {{base: Board, edits: import("../rules/draft.js").Edits}} Typed */

/** @param {Visit} visit */
export async function rulesScreen({ params, signal }) {
  const route = path`v1/boards/${params.board}`;
  /** @type {ReturnType<typeof unsaved<Typed>>} */
  const storage = unsaved(`rules.${params.board}`);
  /** @type {{reply: Board, etag: string}} */
  const { reply: board, etag } = await exchange("GET", route, { signal });

  if (!may.administer) {
    const shown = rulesForm([naming, ...sections], { base: board, edits: {}, saved: true }, () => {});
    const note = banner("note", may.oversee ? "This server takes no writes." : "Changing rules needs an admin key.");
    return [boardHeader(board, "Rules"), note, h("fieldset", { class: "card", disabled: true }, shown)];
  }

  const earlier = storage.read();
  let edits = earlier ? rebase(earlier.edits, earlier.base, board) : {};
  const stored = rulesOf(draftOf(board, {}), true);
  const wanted = () => rulesOf(draftOf(board, edits), true);
  const discard = h("button", { type: "button", id: "discard", onclick: () => finish() }, "Discard changes");

  /** @param {Typed["edits"]} next */
  function remember(next) {
    edits = next;
    discard.hidden = differences(stored, wanted()).length === 0;
    if (discard.hidden) storage.forget();
    else storage.write({ base: board, edits });
  }

  /** @param {string} [message] */
  function finish(message) {
    storage.forget();
    if (message) toast(message);
    refresh();
  }

  async function save() {
    checkDraft(draftOf(board, edits), true);
    const patch = mergePatch(stored, wanted());
    if (Object.keys(patch).length === 0) return toast("Nothing has changed.");
    await call("PATCH", path`console/check/${board.id}`, { body: patch }).catch((error) => {
      throw ruleProblem(error);
    });
    const rebuilt = rebuiltRules(board, wanted(), patch);
    const rebuild = rebuilt.length > 0;
    const final = [...effectsOfRebuild(board, rebuilt), ...(await consequencesOf(board, wanted()))];
    const question = {
      title: rebuild ? "Rebuild the board?" : "Save what cannot be undone?",
      text: "",
      fields: consequences(final),
      verb: rebuild ? "Rebuild board" : "Save rules",
      dangerous: true,
    };
    if (final.length > 0 && !(await agree(question))) return;
    try {
      await call("PATCH", route, { query: { rebuild }, body: patch, headers: etag ? { "If-Match": etag } : {} });
      finish(rebuild ? "The board is rebuilt." : "The rules are saved.");
    } catch (error) {
      if (!hasCode(error, "precondition_failed")) throw ruleProblem(error);
      // The screen is opened again on the new rules, and says there what became of the edits.
      refresh();
      scrollTo(0, 0);
    }
  }

  remember(edits);
  const notice = earlier && whatBecameOfEdits(earlier.base, board, differences(stored, wanted()));
  const fields = rulesForm([naming, ...sections], { base: board, edits, saved: true }, remember);
  const form = longForm(
    save,
    [notice, h("div", { class: "card" }, fields)],
    [discard, h("button", { id: "save", type: "submit", class: "primary" }, "Save rules")],
  );
  const buttons = [
    h("button", { id: "clear-board", class: "danger", onclick: () => askToClear(board) }, "Empty board"),
    h(
      "button",
      { id: "delete-board", class: "danger", onclick: () => askToDelete(board, storage.forget) },
      "Delete board",
    ),
  ];
  return [boardHeader(board, "Rules", buttons), form];
}

/**
 * @param {Board} before the rules on which the edits were made
 * @param {Board} now
 * @param {string[]} pending the labels of the rules whose edits are not saved
 */
function whatBecameOfEdits(before, now, pending) {
  if (pending.length === 0) return banner("note", "The rules are saved as you typed them.");
  const moved = differences(draftOf(before, {}), draftOf(now, {}));
  const own = `Your changes are not saved yet: ${pending.join(", ")}.`;
  if (moved.length === 0) return banner("note", own);
  return banner(
    "warning",
    `Meanwhile someone changed: ${moved.join(", ")}. ${own} The form has both. Check it, and save again.`,
  );
}

/** @param {Board} board */
function askToClear(board) {
  askForBoardID(board, {
    title: `Empty ${isolate(boardTitle(board))}?`,
    text: "Every ranking, with its history, likes, log and divisions, is deleted for good. The rules and bans stay.",
    verb: "Empty board",
    async action() {
      await call("POST", path`v1/boards/${board.id}/clear`, { body: {} });
      toast(`${isolate(boardTitle(board))} is empty.`);
    },
  });
}

/** @type {(board: Board, onDeleted: () => void) => void} */
function askToDelete(board, onDeleted) {
  askForBoardID(board, {
    title: `Delete ${isolate(boardTitle(board))}?`,
    text: "Its rules, rankings, history, likes and bans are deleted for good. Profiles and friends stay.",
    verb: "Delete board",
    async action() {
      // It is gone already if the reply to an earlier try was lost.
      await call("DELETE", path`v1/boards/${board.id}`).catch(absentOn("board_not_found"));
      onDeleted();
      toast(`${isolate(boardTitle(board))} is deleted.`);
      go(links.boards);
    },
  });
}
