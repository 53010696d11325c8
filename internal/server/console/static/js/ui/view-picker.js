import { absentOn, get, largestPage, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { go } from "../lib/links.js";
import { isWindow, kindName, kinds, periodName } from "../lib/periods.js";
import { groupOf, kindInView, segmentName } from "../lib/rankings.js";
import { repeat } from "../lib/timing.js";
import { ask } from "./dialog.js";
import { field, input, options, select } from "./forms.js";

/** Stands for what a list too long to show leaves out. No period or segment is written like this. */
const another = "…";

const listInterval = 3000;

/** @typedef {{options: import("./forms.js").Option[], cut: boolean}} Listing */

/**
 * The controls that choose a period and a segment. Their lists keep up with the board.
 * @param {Board} board
 * @param {View} view
 * @param {(view: View) => string} link the address of this screen for another ranking
 * @param {AbortSignal} signal
 */
export async function viewPicker(board, view, link, signal) {
  const kind = kindInView(board, view);
  // A league's groups are made afresh in each period.
  const inPeriod = (/** @type {string} */ period) =>
    link({ ...view, period, segment: groupOf(board, view.segment) ? undefined : view.segment });
  const kindLinks = board.periods.map((each) =>
    h("a", { id: `kind-${each}`, href: inPeriod(each), "aria-current": each === kind && "true" }, kindName(each)),
  );

  const periods = {
    label: "Period",
    hint: "As the API writes it, such as 2026-03-27 or 2026-W13.",
    chosen: view.period ?? kind,
    name: periodName,
    list: () => listPeriods(board, kind, signal),
    link: inPeriod,
  };
  const segments = {
    label: "Segment",
    hint: "As name:value, such as city:seoul.",
    chosen: view.segment ?? "",
    name: (/** @type {string} */ segment) => segmentName(board, segment),
    list: () => listSegments(board, view, signal),
    link: (/** @type {string} */ segment) => link({ ...view, segment }),
  };
  const hasSegments = Boolean(board.segments?.length || board.leagues);
  const pickers = await Promise.all([
    kind !== "all" && !isWindow(kind) && picker(periods, signal),
    hasSegments && !view.by && picker(segments, signal),
  ]);
  return [kindLinks.length > 1 && h("nav", { class: "segmented", "aria-label": "Kind of period" }, kindLinks), pickers];
}

/** @type {(board: Board, kind: string, signal: AbortSignal) => Promise<Listing>} */
async function listPeriods(board, kind, signal) {
  /** @type {{periods: Period[], next_cursor?: string}} */
  const reply = await get(path`v1/boards/${board.id}/periods`, { kind, limit: largestPage }, signal);
  /** @type {Listing["options"]} */
  const past = reply.periods.map(({ id, closed }) => [id, periodName(id) + (closed ? " (closed)" : "")]);
  return { options: [[kind, kinds[kind].current], ...past], cut: Boolean(reply.next_cursor) };
}

/** @type {(board: Board, view: View, signal: AbortSignal) => Promise<Listing>} */
async function listSegments(board, { period }, signal) {
  const route = path`v1/boards/${board.id}/segments`;
  /** @type {{segments: {segment: string}[], next_cursor?: string} | undefined} */
  const reply = await get(route, { period, limit: largestPage }, signal).catch(absentOn("period_not_found"));
  /** @type {Listing["options"]} */
  const found = reply?.segments.map(({ segment }) => [segment, segmentName(board, segment)]) ?? [];
  const { compare } = new Intl.Collator("en", { numeric: true });
  found.sort(([, a], [, b]) => compare(a, b));
  return { options: [["", "Whole board"], ...found], cut: Boolean(reply?.next_cursor) };
}

/**
 * @param {object} choice
 * @param {string} choice.label
 * @param {string} choice.hint how to type one that is not listed
 * @param {string} choice.chosen
 * @param {(value: string) => string} choice.name
 * @param {() => Promise<Listing>} choice.list
 * @param {(value: string) => string} choice.link
 * @param {AbortSignal} signal
 */
async function picker({ label, hint, chosen, name, list, link }, signal) {
  const element = select({ id: label.toLowerCase(), "aria-label": label }, []);
  const draw = whenChanged((/** @type {Listing} */ listing) => {
    const all = [...listing.options];
    if (!all.some(([value]) => value === chosen)) all.push([chosen, name(chosen)]);
    if (listing.cut) all.push([another, "Another…"]);
    fill(element, options(all, chosen));
  });
  draw(await list());

  // New options would close a list that is open. A failure leaves the old ones, and the screen tells of it.
  const isOpen = () => CSS.supports("selector(:open)") && element.matches(":open");
  repeat(listInterval, signal, () =>
    list().then(
      (listing) => isOpen() || draw(listing),
      () => {},
    ),
  );

  element.addEventListener("change", () => {
    if (element.value !== another) return go(link(element.value));
    element.value = chosen;
    const typed = input({ required: true });
    ask({
      title: `Open another ${label.toLowerCase()}`,
      text: "There are too many to list.",
      fields: field(label, typed, hint),
      verb: "Open",
      action: async () => go(link(typed.value.trim())),
    });
  });
  return element;
}
