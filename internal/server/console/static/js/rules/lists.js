// The controls for rules that are lists.

import { fill, h } from "../lib/dom.js";
import { isWindow, kindName, kinds } from "../lib/periods.js";
import { input, options, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("./controls.js").Control} Control */

const usualWindows = ["last:24h", "last:7d", "last:30d"];

/**
 * Tells the form of a change that was made with a button.
 * @param {HTMLElement} element
 */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * The kinds of period and the rolling windows. A kind keeps its place while it is unticked, since the first is the
 * board's default.
 * @type {Control}
 */
export const periodKinds = (name, value = [], kept = []) => {
  /** @type {string[]} */
  let order = [...new Set([...value, ...Object.keys(kinds), ...usualWindows])];
  /** @type {Set<string>} */
  const ticked = new Set(value);
  const read = () => order.filter((kind) => ticked.has(kind));

  const first = select({ name: `${name}.first` }, []);
  const offerFirst = () => fill(first, options(read().map((kind) => [kind, kindName(kind)])));
  first.addEventListener("change", () => (order = [first.value, ...order.filter((kind) => kind !== first.value)]));

  /** @param {string} kind */
  function tick(kind) {
    const box = h("input", {
      type: "checkbox",
      name,
      value: kind,
      checked: ticked.has(kind),
      disabled: kept.includes(kind),
    });
    box.addEventListener("change", () => {
      if (box.checked) ticked.add(kind);
      else ticked.delete(kind);
      offerFirst();
    });
    return h("label", {}, box, kindName(kind));
  }
  const calendar = h("div", { class: "ticks" }, Object.keys(kinds).map(tick));
  const windows = h("div", { class: "ticks windows" });
  const offerWindows = () => fill(windows, order.filter(isWindow).map(tick));

  const length = input({ name: `${name}.length`, inputmode: "numeric", "aria-label": "Length of another window" });
  const unit = select({ "aria-label": "Unit of another window" }, [
    ["d", "days"],
    ["h", "hours"],
  ]);
  function addWindow() {
    if (!/^\d+$/.test(length.value.trim())) return length.focus();
    const kind = `last:${Number(length.value)}${unit.value}`;
    order = [...new Set([...order, kind])];
    ticked.add(kind);
    length.value = "";
    offerWindows();
    offerFirst();
    announceChange(windows);
  }

  offerWindows();
  offerFirst();
  const another = h(
    "div",
    { class: "inline windows" },
    h("small", {}, "Another window: the last"),
    length,
    unit,
    h("button", { type: "button", id: "add-window", onclick: addWindow }, "Add"),
  );
  const opening = h("label", { class: "inline" }, h("small", {}, "The board opens on"), first);
  return { element: h("div", { class: "rows" }, calendar, windows, another, opening), read };
};

/**
 * A list of objects, one to a row.
 * @param {string} noun
 * @param {Record<string, [label: string, control: Control]>} columns
 * @param {{ordered?: boolean}} [how] the rows of an ordered list can be moved
 * @returns {Control}
 */
export const rows =
  (noun, columns, { ordered } = {}) =>
  (name, value = [], kept = []) => {
    /** @type {(() => Draft)[]} */
    let readers = [];
    const items = () => readers.map((read) => read());
    const add = h(
      "button",
      { type: "button", name: `${name}.add`, onclick: () => change([...items(), {}], readers.length) },
      icon("plus"),
      `Add a ${noun}`,
    );
    const element = h("div", { class: "rows" });

    /** @type {(next: Draft[], focused: number) => void} */
    function change(next, focused) {
      draw(next);
      (element.children[focused].querySelector("input") ?? add).focus();
      announceChange(element);
    }

    /** @type {(item: Draft, index: number) => {element: HTMLElement, read: () => Draft}} */
    function row(item, index) {
      const cells = Object.entries(columns).map(([key, [label, control]]) => ({
        key,
        label,
        ...control(`${name}.${index}.${key}`, item[key]),
      }));
      const stays = index < kept.length;
      if (stays) cells[0].element.setAttribute("readonly", "");
      const remove = () => change(items().toSpliced(index, 1), index);
      const raise = () => change(items().toSpliced(index - 1, 2, items()[index], items()[index - 1]), index - 1);
      const buttons = [
        ordered &&
          h(
            "button",
            { type: "button", "aria-label": `Move this ${noun} up`, disabled: index <= kept.length, onclick: raise },
            icon("up"),
          ),
        h(
          "button",
          { type: "button", "aria-label": `Remove this ${noun}`, disabled: stays, onclick: remove },
          icon("close"),
        ),
      ];
      return {
        element: h(
          "div",
          { class: "row" },
          cells.map((cell) => h("label", {}, h("small", {}, cell.label), cell.element)),
          buttons,
        ),
        read: () => Object.fromEntries(cells.map((cell) => [cell.key, cell.read()])),
      };
    }

    /** @param {Draft[]} list */
    function draw(list) {
      const drawn = list.map(row);
      readers = drawn.map(({ read }) => read);
      fill(
        element,
        drawn.map((each) => each.element),
        add,
      );
    }

    draw(value);
    return { element, read: () => (readers.length > 0 ? items() : undefined) };
  };
