import { absentOn, get, largestPage, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/links.js";
import { kindOf, kinds, periodName } from "../lib/periods.js";
import { ask } from "./dialog.js";
import { field, input, select } from "./forms.js";

/** Stands for what a list too long to show leaves out. No period or segment is written like this. */
const another = "…";

/**
 * The controls that choose a period and a segment.
 * @param {Board} board
 * @param {View} view
 * @param {(view: View) => string} link the address of this screen for another ranking
 * @param {AbortSignal} signal
 */
export async function viewPicker(board, view, link, signal) {
  const kind = kindOf(view.period ?? "") ?? board.periods[0];

  const kindLinks = board.periods.map((each) =>
    h(
      "a",
      { id: `kind-${each}`, href: link({ ...view, period: each }), "aria-current": each === kind && "true" },
      kinds[each].label,
    ),
  );

  /** @type {() => Promise<Listing>} */
  async function listPeriods() {
    const reply = await get(path`v1/boards/${board.id}/periods`, { kind, limit: largestPage }, signal);
    /** @type {[string, string][]} */
    const past = reply.periods.map((/** @type {Period} */ { id, closed }) => [
      id,
      periodName(id) + (closed ? " (closed)" : ""),
    ]);
    return { options: [[kind, kinds[kind].current], ...past], cut: Boolean(reply.next_cursor) };
  }

  /** @type {() => Promise<Listing>} */
  async function listSegments() {
    const query = { period: view.period, limit: largestPage };
    const reply = await get(path`v1/boards/${board.id}/segments`, query, signal).catch(absentOn("period_not_found"));
    /** @type {[string, string][]} */
    const found =
      reply?.segments.map((/** @type {{segment: string}} */ { segment }) => [segment, segment.replace(":", ": ")]) ??
      [];
    return { options: [["", "Whole board"], ...found], cut: Boolean(reply?.next_cursor) };
  }

  const pickers = await Promise.all([
    kind !== "all" && picker("Period", view.period ?? kind, listPeriods, (period) => go(link({ ...view, period }))),
    Boolean(board.segments?.length) &&
      picker("Segment", view.segment ?? "", listSegments, (segment) => go(link({ ...view, segment }))),
  ]);
  return [
    board.periods.length > 1 && h("nav", { class: "segmented", "aria-label": "Kind of period" }, kindLinks),
    pickers,
  ];
}

/** @typedef {{options: [value: string, label: string][], cut: boolean}} Listing */

/**
 * @param {string} label
 * @param {string} chosen
 * @param {() => Promise<Listing>} list
 * @param {(value: string) => void} choose
 */
async function picker(label, chosen, list, choose) {
  const { options, cut } = await list();
  if (!options.some(([value]) => value === chosen)) options.push([chosen, chosen]);
  if (cut) options.push([another, "Another…"]);
  const element = select({ id: label.toLowerCase(), "aria-label": label }, options, chosen);
  element.addEventListener("change", () => {
    if (element.value !== another) return choose(element.value);
    element.value = chosen;
    const typed = input({ required: true, placeholder: options[1][0] });
    ask({
      title: `Open another ${label.toLowerCase()}`,
      text: "There are too many to list. Write it as the API does.",
      fields: field(label, typed),
      verb: "Open",
      action: async () => choose(typed.value.trim()),
    });
  });
  return element;
}
