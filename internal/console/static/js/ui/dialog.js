import { h } from "../lib/dom.js";
import { actionForm } from "./forms.js";

/**
 * Asks before acting. The dialog stays open, with the reason, if the action fails.
 * @param {object} question
 * @param {string} question.title
 * @param {Child} question.text what will happen
 * @param {Child} [question.fields]
 * @param {string} question.verb the label of the button that goes ahead
 * @param {boolean} [question.dangerous]
 * @param {() => Promise<unknown>} question.action
 */
export function ask({ title, text, fields, verb, dangerous, action }) {
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
  dialog.addEventListener("close", () => dialog.remove());
  const buttons = [
    h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    h("button", { type: "submit", class: dangerous ? "primary danger" : "primary" }, verb),
  ];
  const content = [h("h2", { id: "dialog-title" }, title), h("p", {}, text), fields];
  dialog.append(actionForm(() => action().then(() => dialog.close()), content, buttons));
  document.body.append(dialog);
  dialog.showModal();
}

/** Closes whatever was asked on a screen that the user has left. */
export function dismissDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
