import { refuseDoubt } from "../../ui/score-fields.js";
import { choice, count, duration, score } from "../controls.js";
import { asScore } from "./scoring.js";

/** @type {(name: string, label: string) => import("../catalog.js").Rule} */
const bound = (name, label) => ({
  name,
  label,
  hint: "Empty: no bound.",
  control: score,
  shown: asScore,
  check: (value, draft) => refuseDoubt(name, value, draft),
});

/** @type {import("../catalog.js").Section} */
export const access = {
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
      usual: () => "server",
    },
    {
      name: "access.write",
      label: "Submitting",
      control: choice({ server: "Keys only", players: "Players, as themselves" }),
      usual: () => "server",
    },
  ],
};

/** @type {import("../catalog.js").Section} */
export const limits = {
  title: "Fair play and limits",
  about: "Undoing a cheat, and bounds on scores, on their pace and on memory.",
  rules: [
    {
      name: "log",
      label: "Log submissions for",
      hint: "Such as 7d. They can be voided for that long. Empty: none can.",
      control: duration,
    },
    bound("min_score", "Lowest score"),
    bound("max_score", "Highest score"),
    { name: "rate_limit.count", label: "Submissions per member", hint: "Empty: no limit.", control: count },
    {
      name: "rate_limit.per",
      label: "In any span of",
      control: duration,
      when: (draft) => draft.rate_limit?.count !== undefined,
      usual: () => "1m",
    },
    { name: "capacity", label: "Capacity", hint: "Entries beyond it are forgotten. Empty: all stay.", control: count },
    {
      name: "retry_window",
      label: "Retry window",
      hint: "How long an id is remembered.",
      control: duration,
      usual: () => "24h",
    },
    { name: "shards", label: "Shards", hint: "For Redis Cluster.", change: "rebuilds", control: count, usual: () => 1 },
  ],
};
