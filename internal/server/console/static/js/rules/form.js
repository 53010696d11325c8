import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";
import { isLocked } from "./catalog.js";
import { draftOf, isSame, valueAt } from "./draft.js";

/** @typedef {import("./draft.js").Edits} Edits */

const badges = {
  locked: () =>
    h("span", { class: "badge locked", title: "It cannot change once the board exists." }, icon("lock"), "Locked"),
  rebuilds: () =>
    h(
      "span",
      { class: "badge locked", title: "Once the board exists, changing it ranks every entry anew." },
      icon("lock"),
      "Needs a rebuild",
    ),
  grows: () =>
    h("span", { class: "badge", title: "Items can be added later, and never removed." }, icon("plus"), "Add only"),
};

/**
 * The inputs for a board's rules.
 * @param {import("./catalog.js").Section[]} sections
 * @param {object} state
 * @param {Draft} state.base
 * @param {Edits} state.edits
 * @param {boolean} state.saved the board exists, so that its locked rules are only shown
 * @param {(edits: Edits) => void} onEdit
 */
export function rulesForm(sections, { base, edits: restored, saved }, onEdit) {
  const edits = { ...restored };
  const groups = sections.map((section) => ({
    section,
    fields: section.rules.map((rule) =>
      ruleField(rule, saved && rule.change === "grows" ? valueAt(base, rule.name) : undefined, edit),
    ),
  }));

  /** @type {(name: string, value: unknown) => void} */
  function edit(name, value) {
    edits[name] = value ?? null;
    update(name);
    onEdit({ ...edits });
  }

  /** @param {string} [editing] the rule whose control is in use, and must stay */
  function update(editing) {
    const draft = draftOf(base, edits);
    for (const { rule, element, show } of groups.flatMap((group) => group.fields)) {
      const value = valueAt(draft, rule.name);
      if (rule.name !== editing) show(rule.shown && value !== undefined ? rule.shown(value, draft) : value);
      element.hidden = rule.when !== undefined && !rule.when(draft);
      // A hidden input must not hold up the form's validation.
      element.disabled = element.hidden || isLocked(rule, saved);
    }
  }
  update();

  return groups.map(({ section, fields }) =>
    formSection(
      section.title,
      section.about,
      fields.map((field) => field.element),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Child} fields
 */
export function formSection(title, about, fields) {
  return h(
    "section",
    { class: "form-section" },
    h("div", {}, h("h2", {}, title), h("p", {}, about)),
    h("div", { class: "fields" }, fields),
  );
}

/**
 * @param {import("./catalog.js").Rule} rule
 * @param {any[] | undefined} kept
 * @param {(name: string, value: unknown) => void} onEdit
 */
function ruleField(rule, kept, onEdit) {
  /** @type {ReturnType<import("./controls.js").Control>} */
  let control = rule.control(rule.name, undefined, kept);
  const label = h("span", { class: "label" }, rule.label, rule.change && badges[rule.change]());
  const report = () => onEdit(rule.name, control.read());
  const element = h(
    "fieldset",
    {
      "data-rule": rule.name,
      class: rule.group && "wide",
      "aria-label": rule.group && rule.label,
      oninput: report,
      onchange: report,
    },
    h(rule.group ? "div" : "label", { class: "field" }, label, control.element, rule.hint && h("small", {}, rule.hint)),
  );
  return {
    rule,
    element,
    /** @param {unknown} value */
    show(value) {
      if (isSame(value, control.read())) return;
      const next = rule.control(rule.name, value, kept);
      control.element.replaceWith(next.element);
      control = next;
    },
  };
}
