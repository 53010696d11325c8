import { count, duration, either } from "../controls.js";

/** @type {import("../catalog.js").Section} */
export const prizes = {
  title: "Tournament and prizes",
  about: "Who takes part in each period, and when its standings become final.",
  rules: [
    {
      name: "tournament.attempts",
      label: "Attempts",
      hint: "For each member in each period. Empty: any number.",
      control: count,
    },
    { name: "tournament.join", label: "Taking part", control: either("A first score joins", "Members join first") },
    { name: "tournament.limit", label: "Most entrants", hint: "In each period. Empty: any number.", control: count },
    {
      name: "finals_after",
      label: "Make finals after",
      hint: "Time to deal with cheats once a period has closed, such as 1d. Empty: when asked.",
      control: duration,
    },
  ],
};
