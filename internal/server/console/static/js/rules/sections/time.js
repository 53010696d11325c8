import { kinds } from "../../lib/periods.js";
import { choice, count, duration, either, instant, text, timeOfDay } from "../controls.js";
import { periodKinds, rows } from "../lists.js";
import { ownZone, zones } from "../zones.js";
import { picksOne, steady } from "./scoring.js";

const weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const ending = Object.keys(kinds).filter((kind) => kind !== "all");

/** @type {(...wanted: string[]) => (draft: Draft) => boolean} */
const ranks =
  (...wanted) =>
  (draft) =>
    wanted.some((kind) => draft.periods?.includes(kind));

/** @type {typeof ranks} the periods, or the arrows, turn with one of these kinds */
const turns =
  (...wanted) =>
  (draft) =>
    ranks(...wanted)(draft) || wanted.includes(draft.movement);

const calendar = turns("day", "week", "month", "year");
const mayRollUp = (/** @type {Draft} */ draft) => ranks("day")(draft) && picksOne(draft);

/** @type {import("../catalog.js").Section} */
export const time = {
  title: "Time",
  about: "One score counts in every period that is ticked.",
  rules: [
    {
      name: "periods",
      label: "Periods",
      hint: "A rolling window is made of days or hours, so tick those too.",
      change: "grows",
      group: true,
      control: periodKinds,
      usual: () => ["all"],
      sent: (periods, draft) => (draft.rollup && mayRollUp(draft) ? [...new Set(["day", ...periods])] : periods),
    },
    {
      name: "rollup",
      label: "Longer periods",
      hint: "A board that sums its days opens on the day.",
      change: "locked",
      control: either("Rank on their own", "Sum their days"),
      when: mayRollUp,
    },
    {
      name: "movement",
      label: "Arrows",
      hint: "Who has moved up or down.",
      control: choice({
        "": "None",
        ...Object.fromEntries(["hour", "day", "week", "month"].map((kind) => [kind, `Since the ${kind} began`])),
      }),
      when: steady,
    },
    {
      name: "timezone",
      label: "Time zone",
      hint: "Of days, weeks and months, those added later too.",
      change: "rebuilds",
      control: choice(Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")]))),
      usual: () => ownZone,
    },
    {
      name: "day_start",
      label: "A day starts at",
      change: "rebuilds",
      control: timeOfDay,
      when: calendar,
      usual: () => "00:00",
    },
    {
      name: "week_start",
      label: "A week starts on",
      change: "rebuilds",
      control: choice(Object.fromEntries(weekdays.map((day) => [day.toLowerCase(), day]))),
      when: turns("week"),
      usual: () => "monday",
    },
    {
      name: "close_after",
      label: "Close after",
      hint: "Time for late scores, such as 2h. Empty: never.",
      control: duration,
      when: ranks(...ending),
    },
    ...ending.map((kind) => ({
      name: `keep.${kind}`,
      label: `Past ${kind}s to keep`,
      hint: "Older ones are deleted. Empty: all stay.",
      control: count,
      when: ranks(kind),
    })),
    {
      name: "seasons",
      label: "Seasons",
      hint: "In your own time zone. A closed season cannot change.",
      change: "grows",
      group: true,
      control: rows("season", { name: ["Name", text], starts_at: ["Starts", instant], ends_at: ["Ends", instant] }),
      when: ranks("season"),
    },
  ],
};
