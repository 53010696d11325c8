import { h, setText } from "../lib/dom.js";
import { formatInstant, formatWait } from "../lib/format.js";
import { hasEnded, kindOf } from "../lib/periods.js";
import { repeat } from "../lib/timing.js";

/**
 * Counts down to the end of a period, and shows how much of it has passed. All time shows nothing.
 * @param {AbortSignal} signal
 */
export function countdown(signal) {
  const label = h("span", { class: "label" });
  const value = h("strong", { role: "timer" });
  const passed = h("progress", { "aria-label": "Share of the period that has passed" });
  const element = h("div", { class: "countdown", hidden: true }, label, value, passed);

  /** @type {Period} */
  let period = { id: "all" };

  function tick() {
    const { starts_at: startsAt, ends_at: endsAt } = period;
    element.hidden = !endsAt;
    if (!startsAt || !endsAt) return;
    const [start, end, now] = [Date.parse(startsAt), Date.parse(endsAt), Date.now()];
    const [what, when] = period.closed
      ? ["Closed, final standings", formatInstant(endsAt)]
      : hasEnded(period)
        ? ["Ended", formatInstant(endsAt)]
        : now < start
          ? ["Starts in", formatWait(start - now)]
          : [kindOf(period.id) === "season" ? "Ends in" : "Resets in", formatWait(end - now)];
    setText(label, what);
    setText(value, when);
    passed.value = (now - start) / (end - start);
  }
  repeat(250, signal, tick);

  return {
    element,
    /** @param {Period} next */
    show(next) {
      period = next;
      tick();
    },
  };
}
