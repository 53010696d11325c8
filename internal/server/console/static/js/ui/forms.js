import { ApiError } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "./icons.js";
import { explain } from "./states.js";

/** A fault in one field of a form, which is named as the API names it, such as "rate_limit.count". */
export class FieldError extends Error {
  /**
   * @param {string} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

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
  return h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", dir: "auto", ...attributes });
}

/**
 * @param {string} name
 * @param {string} label
 */
export function searchBox(name, label) {
  const box = input({ name, type: "search", dir: false, placeholder: label, "aria-label": label });
  return { element: h("div", { class: "search" }, icon("search"), box), box };
}

/** @typedef {[value: string, label: string]} Option */

/**
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {Option[]} list
 * @param {string} [chosen]
 */
export function select(attributes, list, chosen) {
  return h("select", attributes, options(list, chosen));
}

/** @type {(list: Option[], chosen?: string) => HTMLOptionElement[]} */
export function options(list, chosen) {
  return list.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

/**
 * A form that runs one action at a time. It shows why the action failed beside the field at fault, or else beside its
 * buttons.
 * @param {() => Promise<unknown>} action
 * @param {Child} fields
 * @param {Child} buttons
 */
export function actionForm(action, fields, buttons) {
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h("form", {}, fields, h("footer", {}, problem, h("div", { class: "actions" }, buttons)));
  form.addEventListener("input", ({ target }) => target instanceof Element && clearFaults(target.closest(".field")));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    clearFaults(form);
    try {
      await action();
    } catch (error) {
      const control = controlAtFault(form, error);
      if (control) showFault(control, explain(error));
      else problem.textContent = explain(error);
    } finally {
      form.ariaBusy = null;
    }
  });
  return form;
}

/**
 * A form whose buttons stay on screen. Only its button submits it, since Enter in one of many fields seldom means
 * that all are filled in.
 * @type {typeof actionForm}
 */
export function longForm(action, fields, buttons) {
  const form = actionForm(action, fields, buttons);
  form.className = "long-form";
  // Enter presses a form's first submit button, and does nothing if that is disabled.
  form.prepend(h("button", { type: "submit", disabled: true, hidden: true }));
  return form;
}

/**
 * The control that an error's field names, or else the first of the list or object that it is part of.
 * @type {(form: HTMLFormElement, error: unknown) => HTMLElement | undefined}
 */
function controlAtFault(form, error) {
  const named = error instanceof FieldError || error instanceof ApiError ? error.field : undefined;
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(".field [name]:enabled"));
  const shown = [...controls].filter((control) => control.checkVisibility());
  for (const steps = named?.match(/[^.[\]]+/g) ?? []; steps.length > 0; steps.pop()) {
    const found = shown.find(({ name }) => `${name}.`.startsWith(`${steps.join(".")}.`));
    if (found) return found;
  }
  return undefined;
}

/** @type {(control: HTMLElement, message: string) => void} */
function showFault(control, message) {
  control.closest(".field")?.append(h("p", { id: "fault", class: "fault", role: "alert" }, message));
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", "fault");
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}

/** @param {Element | null} within */
function clearFaults(within) {
  for (const fault of within?.querySelectorAll(".fault") ?? []) fault.remove();
  for (const control of within?.querySelectorAll("[aria-invalid]") ?? []) control.ariaInvalid = null;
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
