import { h } from "../lib/dom.js";
import { explain } from "./states.js";

/**
 * A control with its label, and a hint below.
 * @param {Child} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", { class: "label" }, label), control, hint && h("small", {}, hint));
}

/**
 * An input for ids, numbers and other text that is not prose.
 * @param {import("../lib/dom.js").Attributes} attributes
 */
export function input(attributes) {
  return h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

/**
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 */
export function select(attributes, options, chosen) {
  return h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * A form that runs one action at a time, and shows beside its buttons why the action failed.
 * @param {() => Promise<unknown>} action
 * @param {Child} fields
 * @param {Child} buttons
 */
export function actionForm(action, fields, buttons) {
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", {}, fields, h("footer", {}, problem, h("div", { class: "actions" }, buttons)));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      form.ariaBusy = null;
    }
  });
  return form;
}

/**
 * Splits a list that is written with commas.
 * @param {string} text
 */
export function commaList(text) {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
