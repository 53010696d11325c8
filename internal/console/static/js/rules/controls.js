// The kinds of input that the rules form is made of.

import { h } from "../lib/dom.js";
import { kinds } from "../lib/periods.js";
import { commaList, input, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

/**
 * Makes an input for a rule. `read` gives undefined when it is left empty. `saved` says that the value is an
 * existing board's, so that a list may gain items and not lose any.
 * @typedef {(name: string, value: any, saved: boolean) => {element: HTMLElement, read: () => unknown}} Control
 */

/** @type {(placeholder?: string, suggestions?: string[]) => Control} */
export const text = (placeholder, suggestions) => (name, value) => {
  const element = input({ name, placeholder, value: String(value ?? ""), list: suggestions && `${name}-list` });
  const read = () => element.value.trim() || undefined;
  if (!suggestions) return { element, read };
  const list = h(
    "datalist",
    { id: `${name}-list` },
    suggestions.map((each) => h("option", { value: each })),
  );
  return { element: h("span", {}, element, list), read };
};

/** @type {(placeholder: string, min: number, max?: number) => Control} */
export const count = (placeholder, min, max) => (name, value) => {
  const element = input({ name, type: "number", placeholder, min, max, value });
  return { element, read: () => (element.value ? element.valueAsNumber : undefined) };
};

/** @type {(options: Record<string, string>) => Control} */
export const choice = (options) => (name, value) => {
  const element = select({ name }, Object.entries(options), value);
  return { element, read: () => element.value };
};

/** @type {(no: string, yes: string) => Control} */
export const either = (no, yes) => (name, value) => {
  const element = select(
    { name },
    [
      ["", no],
      ["yes", yes],
    ],
    value ? "yes" : "",
  );
  return { element, read: () => element.value === "yes" || undefined };
};

/** @type {(placeholder: string) => Control} */
export const names = (placeholder) => (name, value) => {
  const element = input({ name, placeholder, value: value?.join(", ") });
  return { element, read: () => (element.value.trim() ? commaList(element.value) : undefined) };
};

/**
 * An instant, in the reader's zone. One that is not touched keeps the fractions that the input cannot show.
 * @type {Control}
 */
export const instant = (name, value) => {
  const date = new Date(value);
  const local = value && new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  const element = input({ name, type: "datetime-local", required: true, value: local });
  return { element, read: () => (element.value === local ? value : new Date(element.value).toJSON()) };
};

/**
 * The kinds of period, in the order in which they were ticked.
 * @type {Control}
 */
export const periodKinds = (name, value, saved) => {
  /** @type {Set<string>} */
  const ticked = new Set(value);
  const boxes = [...new Set([...ticked, ...Object.keys(kinds)])].map((kind) => {
    const box = h("input", {
      type: "checkbox",
      name,
      value: kind,
      checked: ticked.has(kind),
      disabled: saved && ticked.has(kind),
    });
    box.addEventListener("change", () => (box.checked ? ticked.add(kind) : ticked.delete(kind)));
    return h("label", {}, box, kinds[kind].label);
  });
  return { element: h("div", { class: "ticks" }, boxes), read: () => (ticked.size > 0 ? [...ticked] : undefined) };
};

/**
 * A list of objects, one to a row.
 * @type {(noun: string, columns: Record<string, [label: string, control: Control]>) => Control}
 */
export const rows = (noun, columns) => (name, value, saved) => {
  /** @type {Set<() => object>} */
  const readers = new Set();
  const add = h(
    "button",
    { type: "button", onclick: () => addRow({}, false).querySelector("input")?.focus() },
    icon("plus"),
    `Add a ${noun}`,
  );
  const element = h("div", { class: "rows" }, add);

  /** @type {(item: Draft, stays: boolean) => HTMLElement} */
  function addRow(item, stays) {
    const cells = Object.entries(columns).map(([key, [label, control]]) => ({
      key,
      label,
      ...control(`${name}.${key}`, item[key], saved),
    }));
    const read = () => Object.fromEntries(cells.map((cell) => [cell.key, cell.read()]));
    const remove = () => {
      readers.delete(read);
      row.remove();
      add.focus();
    };
    const row = h(
      "div",
      {},
      cells.map((cell) => h("label", {}, h("small", {}, cell.label), cell.element)),
      !stays && h("button", { type: "button", "aria-label": `Remove this ${noun}`, onclick: remove }, icon("close")),
    );
    readers.add(read);
    add.before(row);
    return row;
  }

  for (const item of value ?? []) addRow(item, saved);
  return { element, read: () => (readers.size > 0 ? [...readers].map((read) => read()) : undefined) };
};
