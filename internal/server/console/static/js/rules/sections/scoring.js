import { editableScore } from "../../lib/format.js";
import { choice, count, duration, either, text } from "../controls.js";
import { rows } from "../lists.js";
import { formats, operators, orders, rankStyles, types } from "../words.js";

/** Decay settles the order, the type, the ranks and the tiebreaks by itself. */
export const steady = (/** @type {Draft} */ draft) => draft.operator !== "decay";

/** Each submission is weighed against the stored one, and not added to it. */
export const picksOne = (/** @type {Draft} */ draft) => !["sum", "decay"].includes(draft.operator);

const timed = (/** @type {Draft} */ draft) => draft.format === "time";

/** @type {(score: Score, draft: Draft) => Score | string} */
export const asScore = (score, draft) => (timed(draft) ? editableScore(score, /** @type {Column} */ (draft)) : score);

/** @type {import("../catalog.js").Section} */
export const scoring = {
  title: "Scoring",
  about: "What a score is, and who comes first.",
  rules: [
    { name: "operator", label: "A new score", change: "rebuilds", control: choice(operators), usual: () => "best" },
    {
      name: "half_life",
      label: "Half-life",
      hint: "Such as 90m, 6h or 2d.",
      change: "locked",
      control: duration,
      when: (draft) => !steady(draft),
      usual: () => "6h",
    },
    {
      name: "counter",
      label: "A score is",
      hint: "Of a reading, such as a watch's steps, only the rise counts.",
      change: "locked",
      control: either("An amount to add", "A reading of a lifetime counter"),
      when: (draft) => draft.operator === "sum",
    },
    { name: "format", label: "Shown as", control: choice(formats), when: steady, usual: () => "number" },
    {
      name: "order",
      label: "Order",
      change: "rebuilds",
      control: choice(orders),
      when: steady,
      usual: (draft) => (timed(draft) ? "asc" : "desc"),
    },
    {
      name: "type",
      label: "Numbers",
      change: "rebuilds",
      control: choice(types),
      when: steady,
      usual: (draft) => (timed(draft) ? "decimal" : "integer"),
    },
    {
      name: "decimals",
      label: "Decimal places",
      change: "rebuilds",
      control: count,
      when: (draft) => steady(draft) && draft.type === "decimal",
      usual: (draft) => (timed(draft) ? 3 : 2),
    },
    {
      name: "ties",
      label: "Among equals",
      change: "rebuilds",
      control: choice({ earliest: "Earliest first", member: "By id", member_desc: "By id, backwards" }),
      usual: () => "earliest",
    },
    {
      name: "ranks",
      label: "Ranks of equals",
      change: "rebuilds",
      control: choice(rankStyles),
      when: steady,
      usual: () => "ordinal",
    },
    {
      name: "tiebreaks",
      label: "Tiebreaks",
      hint: "Further columns, compared in turn when scores are equal.",
      change: "locked",
      group: true,
      control: rows(
        "tiebreak",
        {
          name: ["Name", text],
          order: ["Order", choice(orders)],
          type: ["Numbers", choice(types)],
          decimals: ["Places, if decimal", count],
        },
        { ordered: true },
      ),
      when: steady,
    },
  ],
};
