// Every rule of a board, as the form presents it. The server alone judges whether a set of rules is valid.

import { kinds } from "../lib/periods.js";
import { choice, count, either, instant, names, periodKinds, rows, text } from "./controls.js";

/**
 * @typedef {object} Rule
 * @property {string} name the field; "a.b" is b inside the object a
 * @property {string} label
 * @property {import("./controls.js").Control} control
 * @property {string} [hint]
 * @property {"locked" | "grows"} [change] what may become of it once the board exists; by default, anything
 * @property {(draft: Draft) => unknown} [when] whether it applies; by default, always
 * @property {boolean} [group] it has several inputs, and takes a whole line
 */

const order = choice({ desc: "Higher is better", asc: "Lower is better" });
const type = choice({ integer: "Whole numbers", decimal: "Exact decimals", float: "Floating point" });
const weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** Decay settles the order, the type, the ranks and the tiebreaks by itself. */
const steady = (/** @type {Draft} */ draft) => draft.operator !== "decay";

/** @type {(...wanted: string[]) => (draft: Draft) => boolean} */
const has =
  (...wanted) =>
  (draft) =>
    wanted.some((kind) => draft.periods?.includes(kind));
const calendar = has("day", "week", "month", "year");
const ending = Object.keys(kinds).filter((kind) => kind !== "all");

/** @type {{title: string, about: string, rules: Rule[]}[]} */
export const sections = [
  {
    title: "Scoring",
    about: "What a score is, and who comes first.",
    rules: [
      {
        name: "operator",
        label: "A new score",
        change: "locked",
        control: choice({
          best: "Counts if it is better",
          latest: "Replaces the last",
          first: "Counts only the first time",
          sum: "Adds to the total",
          decay: "Adds, then fades",
        }),
      },
      { name: "half_life", label: "Half-life", change: "locked", control: text("6h"), when: (draft) => !steady(draft) },
      { name: "order", label: "Order", change: "locked", control: order, when: steady },
      {
        name: "format",
        label: "Shown as",
        control: choice({ number: "A number", time: "A time, from seconds" }),
        when: steady,
      },
      { name: "type", label: "Numbers", change: "locked", control: type, when: steady },
      {
        name: "decimals",
        label: "Decimal places",
        change: "locked",
        control: count("2", 1, 9),
        when: (draft) => steady(draft) && draft.type === "decimal",
      },
      {
        name: "ties",
        label: "Among equals",
        change: "locked",
        control: choice({ earliest: "Earliest first", member: "By id", member_desc: "By id, backwards" }),
      },
      {
        name: "ranks",
        label: "Ranks of equals",
        change: "locked",
        control: choice({ ordinal: "1 2 3 4", competition: "1 2 2 4", dense: "1 2 2 3" }),
        when: steady,
      },
      {
        name: "tiebreaks",
        label: "Tiebreaks",
        hint: "Further columns, compared in turn when scores are equal.",
        change: "locked",
        group: true,
        control: rows("tiebreak", {
          name: ["Name", text()],
          order: ["Order", order],
          type: ["Numbers", type],
          decimals: ["Places, if decimal", count("", 1, 9)],
        }),
        when: steady,
      },
    ],
  },
  {
    title: "Periods and segments",
    about: "One score counts in every period, and in each segment that it names.",
    rules: [
      {
        name: "periods",
        label: "Periods",
        hint: "The first one ticked is the default.",
        change: "grows",
        group: true,
        control: periodKinds,
      },
      {
        name: "segments",
        label: "Segments",
        hint: "Names, with commas between.",
        change: "grows",
        control: names("region, mode"),
      },
      {
        name: "rollup",
        label: "Longer periods",
        change: "locked",
        control: either("Rank on their own", "Sum their days"),
        when: (draft) => draft.periods?.[0] === "day" && !["sum", "decay"].includes(draft.operator),
      },
      {
        name: "timezone",
        label: "Time zone",
        change: "locked",
        control: text("UTC", Intl.supportedValuesOf("timeZone")),
        when: calendar,
      },
      { name: "day_start", label: "A day starts at", change: "locked", control: text("00:00"), when: calendar },
      {
        name: "week_start",
        label: "A week starts on",
        change: "locked",
        control: choice(Object.fromEntries(weekdays.map((day) => [day.toLowerCase(), day]))),
        when: has("week"),
      },
      {
        name: "close_after",
        label: "Close after",
        hint: "Time for late scores, such as 2h.",
        control: text("never"),
        when: has(...ending),
      },
      ...ending.map((kind) => ({
        name: `keep.${kind}`,
        label: `Past ${kind}s to keep`,
        hint: "Older ones are deleted.",
        control: count("all", 0),
        when: has(kind),
      })),
      {
        name: "seasons",
        label: "Seasons",
        hint: "In your own time zone. A closed season cannot change.",
        change: "grows",
        group: true,
        control: rows("season", { name: ["Name", text()], starts_at: ["Starts", instant], ends_at: ["Ends", instant] }),
        when: has("season"),
      },
    ],
  },
  {
    title: "Access",
    about: "Who may use the board without a key.",
    rules: [
      {
        name: "access.read",
        label: "Reading",
        hint: "Only a public board can be embedded.",
        control: choice({
          server: "Keys only",
          friends: "Players, among friends",
          players: "Any player",
          public: "Anyone",
        }),
      },
      {
        name: "access.write",
        label: "Submitting",
        control: choice({ server: "Keys only", players: "Players, as themselves" }),
      },
    ],
  },
  {
    title: "Limits",
    about: "Bounds on scores, on their pace and on memory.",
    rules: [
      { name: "min_score", label: "Lowest score", control: text("none") },
      { name: "max_score", label: "Highest score", control: text("none") },
      { name: "capacity", label: "Capacity", hint: "Entries beyond it are forgotten.", control: count("unlimited", 1) },
      { name: "rate_limit.count", label: "Submissions per member", control: count("unlimited", 1) },
      {
        name: "rate_limit.per",
        label: "In any span of",
        control: text("1m"),
        when: (draft) => draft.rate_limit?.count,
      },
      { name: "retry_window", label: "Retry window", hint: "How long an id is remembered.", control: text("24h") },
      { name: "shards", label: "Shards", hint: "For Redis Cluster.", change: "locked", control: count("1", 1, 64) },
    ],
  },
];
