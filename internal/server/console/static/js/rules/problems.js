import { hasCode } from "../lib/api.js";
import { kindName, kinds } from "../lib/periods.js";
import { FieldError } from "../ui/forms.js";
import { allRules } from "./catalog.js";
import { formats, operators, orders, rankStyles, types } from "./words.js";

/** The form's word for each of the API's names, and for the objects that the form takes apart. */
const labels = new Map([
  ...allRules.map(({ name, label }) => /** @type {[string, string]} */ ([name, label])),
  ["keep", "Past periods to keep"],
  ["leagues", "League divisions"],
  ["rate_limit", "Submissions per member"],
  ["rollup", "Sum their days"],
  ["total_of", "Sums the segments"],
  ["log", "Log submissions"],
]);

const values = new Map([
  ...Object.entries({ ...operators, ...orders, ...types, ...formats, ...rankStyles }),
  ...Object.keys(kinds).map((kind) => /** @type {[string, string]} */ ([kind, kindName(kind)])),
]);

/** A quoted value, or a word that may be a name, with any path that follows it. "keep it" is plain English. */
const token = /"(?:[^"\\]|\\.)*"|\b(?!keep (?:it|them)\b)[a-z_]+(?:\[\d+\])?(?:\.[a-z_]+(?:\[\d+\])?)*/g;

/** @type {[RegExp, string][]} The server speaks to someone who sends JSON. These speak to someone at a form. */
const rephrasings = [
  [/\bsend\b/g, "enter"],
  [/\bleave (“[^”]+”|it) out\b/g, "leave $1 empty"],
  [/ is (“”|\[\])/, " is empty"],
  [/: “” is not a number/, " is empty"],
  [/\[(“[^\]]+”)\]/g, "$1"],
  [/a JSON number or a numeric string/, "a number"],
  [/ within the field's range, in plain digits|, or null for the default/, ""],
];

/**
 * Turns the server's refusal of some rules into a fault of the field that it is about, in the form's words.
 * @param {unknown} error
 */
export function ruleProblem(error) {
  if (!hasCode(error, "invalid", "rule_locked", "out_of_range")) return error;
  const mentioned = error.message.match(token)?.find((word) => labels.has(ruleIn(word)));
  const reworded = error.message.replace(token, inFormWords);
  const message = rephrasings.reduce((text, [phrase, better]) => text.replace(phrase, better), reworded);
  return new FieldError(error.field ?? mentioned ?? "", message);
}

/** @param {string} word */
function inFormWords(word) {
  if (word.startsWith('"')) {
    const value = word.slice(1, -1).replaceAll('\\"', "");
    return `“${/^last:\d+[dh]$/.test(value) ? kindName(value) : (values.get(value) ?? value)}”`;
  }
  const rule = ruleIn(word);
  if (!labels.has(rule)) return word;
  const within = word.slice(rule.length).replace(/\[(\d+)\]/, (_, index) => `, row ${Number(index) + 1}`);
  return `“${labels.get(rule)}”${within.replaceAll(".", ", ").replaceAll("_", " ")}`;
}

/**
 * The rule that a path such as "tiers[1].rank" begins with.
 * @param {string} path
 */
function ruleIn(path) {
  const [outer, inner] = path.split(/[.[]/);
  return labels.has(`${outer}.${inner}`) ? `${outer}.${inner}` : outer;
}
