import { wholeNumber } from "../../lib/typed.js";
import { FieldError } from "../../ui/forms.js";
import { refuseDoubt } from "../../ui/score-fields.js";
import { choice, converted, count, either, names, score, text } from "../controls.js";
import { rows } from "../lists.js";
import { asScore, picksOne, steady } from "./scoring.js";

const conditions = {
  percent: "The top … percent",
  rank: "The top … ranks",
  score: "A score of … or better",
  "": "Everyone else",
};

/** @type {Record<string, (typed: string) => unknown>} What is not understood stays text, for the server to refuse. */
const limitReaders = {
  percent(typed) {
    const digits = typed.replace(/\s*%$/, "");
    return /^\d*\.?\d+$/.test(digits) ? Number(digits) : typed;
  },
  rank: wholeNumber,
  score: String,
};

const tiers = converted(
  rows(
    "tier",
    { name: ["Name", text], condition: ["Holds", choice(conditions)], limit: ["Value", score] },
    { ordered: true },
  ),
  (/** @type {Draft[]} */ list) =>
    list.map((tier) => {
      const condition = Object.keys(conditions).find((key) => key in tier) ?? "";
      return { name: tier.name, condition, limit: tier[condition] ?? undefined };
    }),
  (/** @type {Draft[]} */ list) =>
    list.map(({ name, condition, limit = "" }) =>
      condition ? { name, [condition]: limitReaders[condition](String(limit)) } : { name },
    ),
);

/** @type {(list: Draft[], draft: Draft) => void} */
function checkTiers(list, draft) {
  list.forEach((tier, index) => refuseDoubt(`tiers.${index}.limit`, tier.score, draft));
}

/**
 * The index of the first row of teams that names the segment of an earlier one, or -1.
 * @param {Draft[]} list
 */
function repeatedTeam(list) {
  return list.findIndex(({ segment }, index) => list.slice(0, index).some((earlier) => earlier.segment === segment));
}

// The API has teams by their segment, which leaves no room for a repeated one. Such rows stay a list until it is mended.
const teams = converted(
  rows("kind of team", {
    segment: ["Segment", text],
    score: ["A team's score", choice({ sum: "The sum", average: "The average" })],
    best: ["Of its best (empty: all)", count],
    min_members: ["Fewest members", count],
  }),
  (/** @type {Draft} */ value) =>
    Array.isArray(value) ? value : Object.entries(value).map(([segment, team]) => ({ segment, ...team })),
  (/** @type {Draft[]} */ list) =>
    repeatedTeam(list) >= 0 ? list : Object.fromEntries(list.map(({ segment = "", ...team }) => [segment, team])),
);

/** @param {Draft} value */
function checkTeams(value) {
  if (!Array.isArray(value)) return;
  const message = "Two rows have the same segment. A segment has one kind of team, so remove one or name another.";
  throw new FieldError(`teams.${repeatedTeam(value)}.segment`, message);
}

const hasSegments = (/** @type {Draft} */ draft) => draft.segments?.length > 0;
const hasLeagues = (/** @type {Draft} */ draft) => draft.leagues?.divisions?.length > 0 && steady(draft);

/** @type {import("../catalog.js").Section} */
export const competition = {
  title: "Competition",
  about: "Slices of the board that are ranked on their own, and what is made of them.",
  rules: [
    {
      name: "segments",
      label: "Segments",
      hint: "Names with commas between, such as region, mode.",
      change: "grows",
      control: names,
    },
    {
      name: "segments_per_member",
      label: "Segments per member",
      hint: "In one period. Empty: any number.",
      control: count,
      when: hasSegments,
    },
    {
      name: "total_of",
      label: "The whole board",
      change: "locked",
      control: either("Ranks on its own", "Sums the segments"),
      when: (draft) => draft.segments?.length === 1 && picksOne(draft),
      sent: (_, draft) => draft.segments[0],
    },
    {
      name: "teams",
      label: "Teams",
      hint: "Ranks the values of a segment, such as each clan, by their members' scores.",
      change: "rebuilds",
      group: true,
      control: teams,
      check: checkTeams,
      when: (draft) => hasSegments(draft) && steady(draft),
    },
    {
      name: "tiers",
      label: "Tiers",
      hint: "Labels for runs of places, best first. An entry gets the first that holds it.",
      group: true,
      control: tiers,
      check: checkTiers,
      shown: (/** @type {Draft[]} */ list, draft) =>
        list.map((tier) => (tier.score ? { ...tier, score: asScore(tier.score, draft) } : tier)),
    },
    {
      name: "leagues.divisions",
      label: "League divisions",
      hint: "Lowest first. Members play in small groups, and move between divisions as each period ends. It needs exactly one kind of period.",
      change: "grows",
      group: true,
      control: rows(
        "division",
        { name: ["Name", text], promote: ["How many move up", count], demote: ["How many move down", count] },
        { ordered: true },
      ),
      when: steady,
    },
    { name: "leagues.size", label: "Members in a group", control: count, when: hasLeagues, usual: () => 30 },
    {
      name: "leagues.idle",
      label: "Who sits a period out",
      control: choice({ stay: "Stays in their division", demote: "Moves down" }),
      when: hasLeagues,
      usual: () => "stay",
    },
  ],
};
