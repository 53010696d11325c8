// The cards beside a ranking. They change even when the page on screen does not, so they are polled.

import { get, largestPage, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { counted, formatCount, formatScore } from "../lib/format.js";
import { links } from "../lib/links.js";
import { asViewed, groupOf } from "../lib/rankings.js";
import { repeat } from "../lib/timing.js";
import { tierBadge } from "../ui/badges.js";
import { card } from "../ui/cards.js";
import { histogram } from "../ui/histogram.js";
import { digits, scoreDigits } from "../ui/numbers.js";
import { explain, loadingState } from "../ui/states.js";

/** @typedef {(place: import("./place.js").Place, signal: AbortSignal) => Child} SideCard */

/** @type {SideCard[]} From the top down. One that does not apply to a board gives nothing. */
export const sideCards = [divisionsCard, tiersCard, statsCard];

const mostGroupLinks = 12;

/** @type {SideCard} */
function statsCard({ board: stored, view }, signal) {
  const board = asViewed(stored, view);
  /** @type {(label: string, value: string) => Child} */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, digits(value)));
  const chart = histogram(board);
  const draw = (/** @type {Stats} */ stats) => {
    if (stats.total === 0) return h("p", { class: "notice" }, "Nothing to chart yet");
    const figures = [
      figure(view.by ? "Teams" : "Entries", formatCount(stats.total)),
      figure("Best", formatScore(stats.best, board)),
      figure("Median", formatScore(stats.median, board)),
      figure("Worst", formatScore(stats.worst, board)),
    ];
    chart.show(stats);
    return [chart.element, h("dl", { class: "figures" }, figures)];
  };
  return polledCard("Distribution", () => get(path`v1/boards/${board.id}/stats`, view, signal), draw, 1000, signal);
}

/** @type {SideCard} */
function tiersCard({ board, view, tier: chosen, link }, signal) {
  const item = (/** @type {TierCount} */ { name, count, cutoff }) =>
    h(
      "li",
      {},
      h(
        "a",
        { "data-key": name, href: link({ tier: name !== chosen && name }), "aria-current": name === chosen && "true" },
        tierBadge(board, name),
        h("small", {}, cutoff !== undefined && ["cutoff ", scoreDigits(cutoff, asViewed(board, view))]),
        h("strong", {}, formatCount(count)),
      ),
    );
  const read = async () => (await get(path`v1/boards/${board.id}/tiers`, view, signal)).tiers;
  const draw = (/** @type {TierCount[]} */ tiers) => h("ul", { class: "tiers" }, tiers.map(item));
  return Boolean(board.tiers?.length) && polledCard("Tiers", read, draw, 2000, signal);
}

/** @type {SideCard} */
function divisionsCard({ board, view }, signal) {
  const divisions = board.leagues?.divisions.toReversed();
  const read = () => get(path`v1/boards/${board.id}/segments`, { period: view.period, limit: largestPage }, signal);

  /** @param {{segments: {segment: string}[], next_cursor?: string}} reply */
  function draw({ segments, next_cursor: more }) {
    const groups = segments.map(({ segment }) => ({ segment, number: 0, division: "", ...groupOf(board, segment) }));
    const groupLink = (/** @type {typeof groups[number]} */ { segment, number }) =>
      h(
        "a",
        {
          href: links.ranking(board.id, { period: view.period, segment }),
          "aria-current": segment === view.segment && "true",
        },
        `Group ${number}`,
      );
    const groupsOf = (/** @type {string} */ name) => groups.filter(({ division }) => division === name);
    const items = divisions?.map(({ name }) => {
      const own = groupsOf(name).sort((a, b) => a.number - b.number);
      const count = h("small", {}, !more && counted(own.length, "group"));
      return h(
        "li",
        {},
        h("div", {}, h("strong", {}, name), count),
        h("nav", { "aria-label": name }, own.slice(0, mostGroupLinks).map(groupLink)),
      );
    });
    const cut = more || divisions?.some(({ name }) => groupsOf(name).length > mostGroupLinks);
    return [
      h("ul", { class: "divisions" }, items),
      cut && h("p", { class: "notice" }, "Choose any other group above."),
    ];
  }
  return divisions && !view.by && polledCard("Divisions", read, draw, 3000, signal);
}

/**
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} read
 * @param {(data: T) => Child} draw
 * @param {number} interval
 * @param {AbortSignal} signal
 */
function polledCard(title, read, draw, interval, signal) {
  const body = h("div", { class: "padded" }, loadingState(3));
  const show = whenChanged((/** @type {{data: T} | {problem: string}} */ outcome) =>
    fill(body, "data" in outcome ? draw(outcome.data) : h("p", { class: "notice" }, outcome.problem)),
  );
  const update = () =>
    read().then(
      (data) => show({ data }),
      (error) => signal.aborted || show({ problem: explain(error) }),
    );
  update().then(() => repeat(interval, signal, update));
  return card(title, null, body);
}
