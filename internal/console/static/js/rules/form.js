import { h } from "../lib/dom.js";
import { icon } from "../ui/icons.js";
import { sections } from "./catalog.js";

const badges = {
  locked: () =>
    h("span", { class: "badge locked", title: "It cannot change once the board exists." }, icon("lock"), "Locked"),
  grows: () =>
    h("span", { class: "badge", title: "Items can be added later, and never removed." }, icon("plus"), "Add only"),
};

/**
 * The inputs for a board's rules.
 * @param {Draft} rules
 * @param {boolean} saved the board exists, so that its locked rules are only shown
 */
export function rulesForm(rules, saved) {
  const groups = sections.map((section) => ({
    section,
    fields: section.rules.map((rule) => ruleField(rule, rules, saved)),
  }));
  const fields = groups.flatMap((group) => group.fields);
  const element = h(
    "div",
    { oninput: showWhatApplies, onchange: showWhatApplies },
    groups.map(({ section, fields }) =>
      formSection(
        section.title,
        section.about,
        fields.map((field) => field.element),
      ),
    ),
  );

  function showWhatApplies() {
    const draft = collect(fields);
    for (const { rule, element } of fields) {
      element.hidden = rule.when !== undefined && !rule.when(draft);
      // A hidden input must not hold up the form's validation.
      element.disabled = element.hidden || (saved && rule.change === "locked");
    }
  }
  showWhatApplies();

  // What cannot be edited is left out, so that a patch never names a locked rule.
  return { element, read: () => collect(fields.filter((field) => !field.element.disabled)) };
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
 * The JSON merge patch from one draft to another. Sending only that leaves alone what others changed meanwhile.
 * @param {Draft} before
 * @param {Draft} after
 * @returns {Draft}
 */
export function mergePatch(before, after) {
  const isObject = (/** @type {unknown} */ value) => typeof value === "object" && !Array.isArray(value);
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return Object.fromEntries(
    changed.map((key) => [
      key,
      isObject(before[key]) && isObject(after[key]) ? mergePatch(before[key], after[key]) : (after[key] ?? null),
    ]),
  );
}

/**
 * @param {import("./catalog.js").Rule} rule
 * @param {Draft} rules
 * @param {boolean} saved
 */
function ruleField(rule, rules, saved) {
  const [outer, inner] = rule.name.split(".");
  const control = rule.control(rule.name, inner ? rules[outer]?.[inner] : rules[outer], saved);
  const content = [
    h("span", { class: "label" }, rule.label, rule.change && badges[rule.change]()),
    control.element,
    rule.hint && h("small", {}, rule.hint),
  ];
  const element = h(
    "fieldset",
    { "data-rule": rule.name, class: rule.group && "wide", "aria-label": rule.group && rule.label },
    h(rule.group ? "div" : "label", { class: "field" }, content),
  );
  return { rule, element, read: control.read };
}

/** @param {ReturnType<typeof ruleField>[]} fields */
function collect(fields) {
  /** @type {Draft} */
  const draft = {};
  for (const { rule, read } of fields) {
    const [outer, inner] = rule.name.split(".");
    const value = read();
    if (value !== undefined) draft[outer] = inner ? { ...draft[outer], [inner]: value } : value;
  }
  return draft;
}
