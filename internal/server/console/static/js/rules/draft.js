// Rules that are being edited. The form keeps only what the user has chosen, over the rules that it started from, so
// those choices outlive a change of preset, a reload, and a change that someone else saves meanwhile.

import { parseExact } from "../lib/json.js";
import { allRules, isLocked } from "./catalog.js";

/** @typedef {Record<string, any>} Edits by the name of a rule; null for one that was emptied */

/** @type {(rules: Draft, name: string) => any} */
export function valueAt(rules, name) {
  const [outer, inner] = name.split(".");
  return inner ? rules[outer]?.[inner] : rules[outer];
}

/** @param {[name: string, value: unknown][]} values */
function assemble(values) {
  /** @type {Draft} */
  const rules = {};
  for (const [name, value] of values) {
    const [outer, inner] = name.split(".");
    if (value !== undefined && value !== null) rules[outer] = inner ? { ...rules[outer], [inner]: value } : value;
  }
  return rules;
}

/**
 * What the form shows: each rule as it was edited, else as the base has it, else as is usual beside the others.
 * @type {(base: Draft, edits: Edits) => Draft}
 */
export function draftOf(base, edits) {
  const chosen = (/** @type {string} */ name) => (name in edits ? edits[name] : valueAt(base, name));
  const given = assemble(allRules.map(({ name }) => [name, chosen(name)]));
  return assemble(
    allRules.map(({ name, usual }) => [name, name in edits ? edits[name] : (chosen(name) ?? usual?.(given))]),
  );
}

/**
 * The rules of a draft that apply, as they are sent.
 * @param {Draft} draft
 * @param {boolean} saved the board exists, so that a patch must not name its locked rules
 */
export function rulesOf(draft, saved) {
  return assemble(
    rulesSent(draft, saved).map((rule) => {
      const value = valueAt(draft, rule.name);
      return [rule.name, rule.sent && value !== undefined ? rule.sent(value, draft) : value];
    }),
  );
}

/**
 * Throws for the first slip in what was typed that only the form can see.
 * @type {(draft: Draft, saved: boolean) => void}
 */
export function checkDraft(draft, saved) {
  for (const { name, check } of rulesSent(draft, saved)) {
    const value = valueAt(draft, name);
    if (value !== undefined) check?.(value, draft);
  }
}

/** @type {(draft: Draft, saved: boolean) => import("./catalog.js").Rule[]} */
function rulesSent(draft, saved) {
  return allRules.filter((rule) => (!rule.when || rule.when(draft)) && !isLocked(rule, saved));
}

/**
 * The labels of the rules in which two drafts differ.
 * @type {(a: Draft, b: Draft) => string[]}
 */
export function differences(a, b) {
  return allRules.filter(({ name }) => !isSame(valueAt(a, name), valueAt(b, name))).map(({ label }) => label);
}

/**
 * The JSON merge patch from one set of rules to another.
 * @type {(before: Draft, after: Draft) => Draft}
 */
export function mergePatch(before, after) {
  const isObject = (/** @type {unknown} */ value) => value?.constructor === Object;
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  return Object.fromEntries(
    changed.map((key) => [
      key,
      isObject(before[key]) && isObject(after[key]) ? mergePatch(before[key], after[key]) : (after[key] ?? null),
    ]),
  );
}

/**
 * Carries edits over from one base to another. What was left as the old base had it follows the new one, down to the
 * items of a list, so that a season which someone else has added or moved is not undone.
 * @type {(edits: Edits, from: Draft, to: Draft) => Edits}
 */
export function rebase(edits, from, to) {
  const carried = Object.entries(edits).map(([name, mine]) => [
    name,
    merged(valueAt(from, name), mine ?? undefined, valueAt(to, name)) ?? null,
  ]);
  return Object.fromEntries(carried);
}

/** @type {(was: any, mine: any, theirs: any) => any} */
function merged(was, mine, theirs) {
  if (isSame(was, theirs)) return mine;
  if (isSame(was, mine)) return theirs;
  if (Array.isArray(mine) && Array.isArray(theirs)) return mergedList(was ?? [], mine, theirs);
  if (![was, mine, theirs].every((value) => value?.constructor === Object)) return mine;
  return Object.fromEntries(
    Object.keys({ ...mine, ...theirs }).map((key) => [key, merged(was[key], mine[key], theirs[key])]),
  );
}

/** @type {(was: any[], mine: any[], theirs: any[]) => any[]} */
function mergedList(was, mine, theirs) {
  const keyOf = (/** @type {any} */ item) => item.name ?? JSON.stringify(item);
  const keys = [...new Set([...theirs, ...mine].map(keyOf))];
  const versions = keys.map((key) => [was, mine, theirs].map((list) => list.find((item) => keyOf(item) === key)));
  return versions.map(([old, own, other]) => merged(old, own, other)).filter((item) => item !== undefined);
}

/**
 * Compares values as the server would: whatever the order of fields, a number like its digits, and an empty list like
 * none.
 * @type {(a: unknown, b: unknown) => boolean}
 */
export function isSame(a, b) {
  return JSON.stringify(canonical(a)) === JSON.stringify(canonical(b));
}

/** @type {(value: any) => unknown} */
function canonical(value) {
  if (Array.isArray(value)) return value.length > 0 ? value.map(canonical) : undefined;
  if (value?.constructor !== Object) return value === undefined || value === null ? undefined : String(value);
  const fields = Object.entries(value).map(([key, field]) => [
    key,
    key.endsWith("_at") ? Date.parse(field) : canonical(field),
  ]);
  return fields.filter(([, field]) => field !== undefined).sort();
}

/**
 * Keeps something that is being typed until the tab closes.
 * @template T
 * @param {string} name
 */
export function unsaved(name) {
  const item = `laurel.unsaved.${name}`;
  return {
    /** @returns {T | undefined} */
    read: () => parseExact(sessionStorage.getItem(item) ?? "null") ?? undefined,
    write: (/** @type {T} */ value) => sessionStorage.setItem(item, JSON.stringify(value)),
    forget: () => sessionStorage.removeItem(item),
  };
}
