import { choice, converted, count, either, names, score, text } from "../controls.js";
import { rows } from "../lists.js";
import { asScore, picksOne, steady } from "./scoring.js";

const conditions = {
  percent: "The top … percent",
  rank: "The top … ranks",
  score: "A score of … or better",
  "": "Everyone else",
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
    list.map(({ name, condition, limit = "" }) => {
      const isCount = condition !== "score" && /^\d+(\.\d+)?$/.test(String(limit));
      return condition ? { name, [condition]: isCount ? Number(limit) : limit } : { name };
    }),
);

const teams = converted(
  rows("kind of team", {
    segment: ["Segment", text],
    score: ["A team's score", choice({ sum: "The sum", average: "The average" })],
    best: ["Of its best (empty: all)", count],
    min_members: ["Fewest members", count],
  }),
  (/** @type {Draft} */ byName) => Object.entries(byName).map(([segment, team]) => ({ segment, ...team })),
  (/** @type {Draft[]} */ list) => Object.fromEntries(list.map(({ segment = "", ...team }) => [segment, team])),
);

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
      change: "locked",
      group: true,
      control: teams,
      when: (draft) => hasSegments(draft) && steady(draft),
    },
    {
      name: "tiers",
      label: "Tiers",
      hint: "Labels for runs of places, best first. An entry gets the first that holds it.",
      group: true,
      control: tiers,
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
