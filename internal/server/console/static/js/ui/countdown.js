import { serverNow } from "../lib/clock.js";
import { h, setText } from "../lib/dom.js";
import { formatInstant, formatWait } from "../lib/format.js";
import { isBetweenSeasons, isWindow, kindOf, nextSeasonNews } from "../lib/periods.js";
import { repeat } from "../lib/timing.js";

/**
 * Counts down to the end of a period, and shows how much of it has passed. All time shows nothing.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export function countdown(board, signal) {
  const label = h("span", { class: "label" });
  const value = h("strong", { role: "timer" });
  const news = h("small");
  const passed = h("progress", { "aria-label": "Share of the period that has passed" });
  const element = h("div", { class: "countdown", hidden: true }, label, value, news, passed);

  /** @type {Period} */
  let period = { id: "all" };

  function tick() {
    const { starts_at: startsAt, ends_at: endsAt } = period;
    element.hidden = !endsAt;
    if (!startsAt || !endsAt) return;
    const [start, end] = [Date.parse(startsAt), Date.parse(endsAt)];
    const [what, when] = reading(period, start, end);
    setText(news, footnote(board, period, start));
    setText(label, what);
    setText(value, when);
    passed.hidden = isWindow(period.id);
    passed.value = (serverNow() - start) / (end - start);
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

/** @type {(board: Board, period: Period, start: number) => string} */
function footnote(board, { id }, start) {
  if (isWindow(id)) return `Counts from ${formatInstant(start)}`;
  return kindOf(id) === "season" && isBetweenSeasons(board) ? nextSeasonNews(board) : "";
}

/** @type {(period: Period, start: number, end: number) => [what: string, when: string]} */
function reading(period, start, end) {
  const now = serverNow();
  if (isWindow(period.id)) return ["Moves on in", formatWait(Math.max(0, end - now))];
  if (period.closed) return ["Closed, final standings", formatInstant(end)];
  if (end <= now) return ["Ended", formatInstant(end)];
  if (now < start) return ["Starts in", formatWait(start - now)];
  return [kindOf(period.id) === "season" ? "Ends in" : "Resets in", formatWait(end - now)];
}
