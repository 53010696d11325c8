// Every rule of a board, as the form presents it. The server judges whether a set of rules is valid.

import { prose } from "./controls.js";
import { competition } from "./sections/competition.js";
import { access, limits } from "./sections/limits.js";
import { matches, mindingMatches } from "./sections/matches.js";
import { prizes } from "./sections/prizes.js";
import { scoring } from "./sections/scoring.js";
import { time } from "./sections/time.js";

/**
 * @typedef {object} Rule
 * @property {string} name the field; "a.b" is b inside the object a
 * @property {string} label
 * @property {import("./controls.js").Control} control
 * @property {string} [hint]
 * @property {"locked" | "rebuilds" | "grows"} [change] what may become of it once the board exists; by default, anything
 * @property {(draft: Draft) => unknown} [when] whether it applies; by default, always
 * @property {(draft: Draft) => unknown} [usual] its value until one is chosen
 * @property {(value: any, draft: Draft) => unknown} [shown] how a value is shown, where other rules bear on that
 * @property {(value: any, draft: Draft) => unknown} [sent] what is sent for a value, where other rules bear on that
 * @property {(value: any, draft: Draft) => void} [check] throws for a slip that the server could not see in what is sent
 * @property {boolean} [group] it has several inputs, and takes a whole line
 */

/** @typedef {{title: string, about: string, rules: Rule[]}} Section */

/** @type {Section} A new board has an id beside its title, and asks for the two itself. */
export const naming = {
  title: "Name",
  about: "How the console and the embedded page call it.",
  rules: [{ name: "title", label: "Title", control: prose }],
};

export const sections = [matches, scoring, time, competition, prizes, access, limits].map(mindingMatches);

/**
 * Whether the form only shows a rule. A patch must not name such a one either.
 * @type {(rule: Rule, saved: boolean) => boolean}
 */
export const isLocked = (rule, saved) => saved && rule.change === "locked";

export const allRules = [naming, ...sections].flatMap((section) => section.rules);
