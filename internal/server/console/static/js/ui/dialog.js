import { h } from "../lib/dom.js";
import { actionForm, field, FieldError, input } from "./forms.js";

/**
 * @typedef {object} Question
 * @property {Child} title
 * @property {Child} text what will happen
 * @property {Child} [fields]
 * @property {string} verb the label of the button that goes ahead
 * @property {boolean} [dangerous]
 * @property {boolean} [final] it tells of what is done, so there is nothing to cancel
 * @property {(closed: AbortSignal) => Promise<unknown>} action
 */

/**
 * Asks before acting. The dialog stays open, with the reason, if the action fails.
 * @param {Question} question
 */
export function ask({ title, text, fields, verb, dangerous, final, action }) {
  const closing = new AbortController();
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  const buttons = [
    !final && h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    h("button", { type: "submit", class: dangerous ? "primary danger" : "primary" }, verb),
  ];
  const content = [h("h2", { id: "dialog-title" }, title), text && h("p", {}, text), fields];
  dialog.append(actionForm(() => action(closing.signal).then(() => dialog.close()), content, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks as {@link ask} does, and goes ahead only once the board's id has been typed.
 * @param {Board} board
 * @param {Question} question
 */
export function askForBoardID(board, question) {
  const typed = input({ name: "confirm", required: true });
  ask({
    ...question,
    fields: [question.fields, field(["Type ", h("code", {}, board.id), " to go ahead"], typed)],
    dangerous: true,
    async action(closed) {
      if (typed.value.trim() !== board.id) throw new FieldError(typed.name, "That is not this board's id.");
      await question.action(closed);
    },
  });
}

/**
 * Asks a question that has no action of its own.
 * @param {Omit<Question, "action">} question
 * @returns {Promise<boolean>} whether the user went ahead
 */
export function agree(question) {
  return new Promise((resolve) => {
    const dialog = ask({ ...question, action: async () => resolve(true) });
    dialog.addEventListener("close", () => resolve(false));
  });
}

/**
 * The consequences of an action, one to a line.
 * @param {Child[]} items
 */
export function consequences(items) {
  return (
    items.length > 0 &&
    h(
      "ul",
      { class: "consequences" },
      items.map((item) => h("li", {}, item)),
    )
  );
}

/** Closes whatever was asked on a screen that the user has left. */
export function dismissDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
