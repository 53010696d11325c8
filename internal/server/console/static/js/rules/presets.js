/** @typedef {{id: string, name: string, about: string, sample: string, rules: Draft}} Preset */

/** So that a cheat can be voided for a week. A preset that cannot have a log sets its own to undefined. */
const everyPreset = { log: "168h" };

/** @type {Preset[]} */
const listed = [
  {
    id: "high-score",
    name: "High score",
    about: "Each player's best counts: all time, this week and today.",
    sample: "98,450",
    rules: { periods: ["all", "week", "day"], keep: { day: 30, week: 26 } },
  },
  {
    id: "lap-time",
    name: "Lap time",
    about: "The fastest wins, to the thousandth, overall and by track.",
    sample: "1:23.456",
    rules: { format: "time", segments: ["track"] },
  },
  {
    id: "daily-steps",
    name: "Daily steps",
    about: "Devices sync today's total, and the days add up to weeks.",
    sample: "12,804",
    rules: {
      operator: "latest",
      periods: ["day", "week"],
      rollup: true,
      min_score: 0,
      keep: { day: 90, week: 52 },
    },
  },
  {
    id: "trending",
    name: "Trending",
    about: "Every hit adds heat, which halves every six hours.",
    sample: "317.2",
    rules: { operator: "decay", half_life: "6h" },
  },
  {
    id: "weekly-league",
    name: "Weekly league",
    about: "Groups of 30 collect points. Each week the best move up, and the last move down.",
    sample: "Silver 17",
    rules: {
      operator: "sum",
      periods: ["week"],
      keep: { week: 26 },
      leagues: {
        divisions: [
          { name: "bronze", promote: 7 },
          { name: "silver", promote: 5, demote: 5 },
          { name: "gold", demote: 5 },
        ],
      },
    },
  },
  {
    id: "tournament",
    name: "Tournament",
    about: "Three attempts each week. A day after it ends, the finals say who gets which prize.",
    sample: "3 attempts",
    rules: {
      periods: ["week"],
      keep: { week: 26 },
      tournament: { attempts: 3 },
      close_after: "0s",
      finals_after: "24h",
      tiers: [{ name: "gold", rank: 1 }, { name: "silver", percent: 10 }, { name: "bronze" }],
    },
  },
  {
    id: "ranked-tiers",
    name: "Ranked tiers",
    about: "The latest rating counts, from diamond to bronze, with arrows for today's moves.",
    sample: "Top 1%",
    rules: {
      operator: "latest",
      ranks: "competition",
      movement: "day",
      tiers: [
        { name: "diamond", percent: 1 },
        { name: "gold", percent: 10 },
        { name: "silver", percent: 40 },
        { name: "bronze" },
      ],
    },
  },
  {
    id: "clans",
    name: "Clans",
    about: "Points add up each month, and a clan scores the sum of its best ten.",
    sample: "Best 10",
    rules: {
      operator: "sum",
      periods: ["month", "all"],
      segments: ["clan"],
      teams: { clan: { score: "sum", best: 10 } },
    },
  },
  {
    id: "last-7-days",
    name: "Rolling chart",
    about: "Sales or plays of the last seven days, moving on each midnight.",
    sample: "7 days",
    rules: { operator: "sum", periods: ["last:7d", "day"], keep: { day: 30 } },
  },
  {
    id: "level-total",
    name: "Campaign",
    about: "The best on each level counts, and the levels add up.",
    sample: "3 + 2 + 3",
    rules: { segments: ["level"], total_of: "level" },
  },
  {
    id: "league-table",
    name: "League table",
    about: "Three points for a win and one for a draw, then goal difference.",
    sample: "2 – 1",
    rules: { matches: { system: "points" }, log: undefined },
  },
  {
    id: "race-series",
    name: "Race series",
    about: "Points by place, overall and in each category. The best four races count.",
    sample: "25 18 15",
    rules: {
      matches: { system: "points", places: [25, 18, 15, 12, 10, 8, 6, 4, 2, 1], best: 4 },
      segments: ["category"],
      ranks: "competition",
      log: undefined,
    },
  },
  {
    id: "ladder",
    name: "Ladder",
    about: "Elo ratings from matches between two sides. Three matches earn a rank.",
    sample: "1,516",
    rules: { matches: { system: "elo", min_matches: 3 }, log: undefined },
  },
];

export const presets = listed.map((preset) => ({ ...preset, rules: { ...everyPreset, ...preset.rules } }));
