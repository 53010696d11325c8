import { hasDeviation, styleOf } from "../../lib/matches.js";
import { plainNumber } from "../../lib/typed.js";
import { choice, converted, count, names, score } from "../controls.js";

/** @typedef {import("../catalog.js").Rule} Rule */
/** @typedef {import("../catalog.js").Section} Section */

const systems = {
  "": "No: members send scores",
  points: "Points",
  elo: "Elo ratings",
  glicko2: "Glicko-2 ratings",
  openskill: "OpenSkill ratings",
};

/** @type {(system: string) => (draft: Draft) => boolean} */
const under = (system) => (draft) => draft.matches?.system === system;

/** @type {(style: string) => (draft: Draft) => boolean} */
const inA = (style) => (draft) => styleOf(draft) === style;

/** @type {(name: string, label: string, when: Rule["when"], hint: string, control?: Rule["control"]) => Rule} */
const setting = (name, label, when, hint, control = score) => ({
  name: `matches.${name}`,
  label,
  hint,
  change: "locked",
  control,
  when,
});

const places = converted(
  names,
  (list) => list,
  (list) => list.map(plainNumber),
);

/** @type {Rule["control"]} It is never left out, since a patch would then take away the whole rule matches. */
const atLeastOne = (name, value) => {
  const { element, read } = count(name, value);
  return { element, read: () => read() ?? 1 };
};

/** @type {Section} */
export const matches = {
  title: "Matches",
  about: "A league table, a race series or a ladder is worked out from results between sides.",
  rules: [
    { name: "matches.system", label: "Made of matches", change: "locked", control: choice(systems) },
    setting("places", "Points by place", under("points"), "Such as 25, 18, 15. Empty: for wins and draws.", places),
    setting("best", "Races that count", inA("series"), "Each member's best. Empty: all.", count),
    setting("win", "A win", inA("league"), "Empty: 3."),
    setting("draw", "A draw", inA("league"), "Empty: 1."),
    setting("loss", "A loss", inA("league"), "Empty: 0."),
    setting("start", "First rating", inA("ladder"), "Empty: 1500, or 25 under OpenSkill."),
    setting("k", "K", under("elo"), "The most that one match can change. Empty: 32."),
    setting("deviation", "First deviation", hasDeviation, "Empty: 350, or 25/3 under OpenSkill."),
    setting("volatility", "First volatility", under("glicko2"), "Empty: 0.06."),
    setting("beta", "Beta", under("openskill"), "How much is luck. Empty: 25/6."),
    setting("tau", "Tau", hasDeviation, "How fast skill may drift. Empty: 0.5, or 25/300 under OpenSkill."),
    {
      name: "matches.min_matches",
      label: "Ranked after",
      hint: "So many matches; until then a member is provisional. Empty: 1.",
      control: atLeastOne,
      when: styleOf,
    },
  ],
};

/** The rules that a board of matches refuses, or has no use for. */
const forScores = new Set([
  ...["operator", "half_life", "format", "order", "type", "tiebreaks", "counter"],
  ...["rollup", "total_of", "leagues", "log", "capacity", "shards", "retry_window", "access.write"],
]);

/**
 * Has a section leave out what does not go with matches.
 * @type {(section: Section) => Section}
 */
export function mindingMatches(section) {
  /** @type {(name: string, draft: Draft) => boolean} */
  const fits = (name, draft) => {
    if (name === "teams") return styleOf(draft) !== "ladder"; // ratings do not add up
    return !styleOf(draft) || !(forScores.has(name) || forScores.has(name.split(".")[0]));
  };
  const rules = section.rules.map((rule) => ({
    ...rule,
    when: (/** @type {Draft} */ draft) => fits(rule.name, draft) && (!rule.when || rule.when(draft)),
  }));
  return { ...section, rules };
}
