// What an import asks before it writes: the server's doubts, and the rules that a new board is given for good.

import { h } from "../lib/dom.js";
import { may } from "../lib/rights.js";
import { operators, orders } from "../rules/words.js";
import { banner, sentence } from "../ui/states.js";

/** @typedef {{code: string, question: string, detail: string, answers: {label: string, choose: () => void}[]}} Question */

/** @type {(parameter: string, labels: Record<string, string>) => Answer[]} */
const answersFor = (parameter, labels) =>
  Object.entries(labels)
    .filter(([value]) => value !== "decay")
    .map(([value, label]) => ({ label, parameter, value }));

/** A new board is asked these whether or not the file raises a doubt. */
const ruleQuestions = [
  { code: "direction", question: "Which way is up?", answers: answersFor("order", orders) },
  {
    code: "repeated_members",
    question: "What does a member's next row do?",
    answers: answersFor("operator", operators),
  },
];

/**
 * @param {ImportReport} report of a dry run
 * @param {Query} query that it was run with
 * @param {(answer: Answer) => void} onAnswer
 * @returns {Question[]}
 */
export function questionsOf({ doubts, rules }, query, onAnswer) {
  const isOpen = (/** @type {string} */ parameter) =>
    rules && !query[parameter] && !(parameter === "order" && rules.format === "time");
  const ofRules = ruleQuestions
    .filter(({ answers }) => isOpen(answers[0].parameter))
    .map((own) => ({
      ...own,
      detail: doubts.find(({ code }) => code === own.code)?.detail ?? "The new board keeps this rule",
    }));
  const isAllowed = (/** @type {Answer} */ { parameter }) => parameter !== "replace" || may.administer;
  const others = doubts.filter(({ code }) => !ofRules.some((own) => own.code === code));
  return [...ofRules, ...others].map(({ answers, ...rest }) => ({
    ...rest,
    answers: answers.filter(isAllowed).map((answer) => ({ label: answer.label, choose: () => onAnswer(answer) })),
  }));
}

/** @param {Question} question */
export function questionCard({ code, question, detail, answers }) {
  const [asked, advice] = question.split(/(?<=\?) /);
  const buttons = answers.map(({ label, choose }) => h("button", { type: "button", onclick: choose }, label));
  return h(
    "section",
    { class: "card question", "data-code": code, role: "group", "aria-label": asked },
    h("h2", {}, asked),
    h("p", {}, sentence(detail), advice && ` ${advice}`),
    h("div", { class: "actions" }, buttons),
  );
}

/**
 * A warning, with what can still be done about it.
 * @type {(detail: string, actions: Question["answers"]) => HTMLElement}
 */
export function warningBanner(detail, actions) {
  const buttons = actions.map(({ label, choose }) => h("button", { type: "button", onclick: choose }, label));
  return banner("warning", sentence(detail), buttons);
}
