import { h } from "../lib/dom.js";
import { formatScore } from "../lib/format.js";

/**
 * Text with numbers in it. One that has to wrap does so between its groups of digits, never within one.
 * @param {string} text
 */
export function digits(text) {
  const groups = text.split(/(?<=\d,)(?=\d)/).map((group, index) => [index > 0 && h("wbr"), group]);
  return h("span", { class: "digits" }, groups);
}

/** @type {(score: Score | string, column: Column) => HTMLElement} */
export function scoreDigits(score, column) {
  return digits(formatScore(score, column));
}
