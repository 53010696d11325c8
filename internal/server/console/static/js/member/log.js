import { absentOn, get, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { formatDuration, formatInstant, isolate } from "../lib/format.js";
import { links } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { segmentName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { card } from "../ui/cards.js";
import { scoreDigits } from "../ui/numbers.js";
import { cursorPager } from "../ui/paged-list.js";
import { askToVoid } from "./void.js";

const pageSize = 10;

/** @type {Record<string, string>} */
const operatorNotes = { set: "A correction", latest: "Set the total", sum: "Added to the total" };

/** @param {import("./screen.js").Subject} subject */
export function logCard({ board, person, signal }) {
  if (board.matches) return { element: h("div", { hidden: true }) };
  if (!board.log) return { element: lackOfLog(board) };
  const list = h("ul", { class: "list log" });
  const pager = cursorPager(update);
  const element = card("Submissions", `Can be voided for ${formatDuration(board.log)}`, list, pager.element);
  element.hidden = true;

  const voidButton = (/** @type {LogItem} */ entry) =>
    h("button", { class: "danger", "data-key": entry.ref, onclick: () => askToVoid(board, person, entry) }, "Void");
  const item = (/** @type {LogItem} */ entry) =>
    h(
      "li",
      { class: entry.voided && "voided" },
      h("div", {}, formatInstant(entry.received_at, "medium"), h("small", {}, particulars(board, entry))),
      h("strong", {}, scoreDigits(entry.score, board)),
      entry.voided ? h("span", { class: "tag" }, "Voided") : may.moderate && voidButton(entry),
    );
  const draw = whenChanged((/** @type {LogItem[]} */ log) => fill(list, log.map(item)));

  async function update() {
    const cursor = pager.cursor();
    const route = path`v1/boards/${board.id}/entries/${person.member}/log`;
    const reply = await get(route, { limit: pageSize, cursor }, signal).catch(absentOn("entry_not_found"));
    if (cursor !== pager.cursor()) return;
    element.hidden = !cursor && !reply?.log.length;
    draw(reply?.log ?? []);
    pager.show(reply?.next_cursor);
  }
  return { element, update };
}

/** @type {(board: Board, item: LogItem) => string} */
function particulars(board, { received_at: arrival, at, operator, period, tiebreaks = {}, segments = {}, id }) {
  const isDatedOtherwise = Math.abs(Date.parse(at) - Date.parse(arrival)) > 60_000;
  const parts = [
    operator && (operatorNotes[operator] ?? `As ${operator}`),
    period && periodName(period.id),
    isDatedOtherwise && `dated ${formatInstant(at)}`,
    ...Object.entries(segments).flatMap(([name, values]) =>
      [values].flat().map((value) => segmentName(board, `${name}:${value}`)),
    ),
    ...Object.entries(tiebreaks).map(([name, value]) => `${name} ${value}`),
    id && `id ${isolate(id)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Stands in for the submissions of a board that keeps none.
 * @param {Board} board
 */
function lackOfLog(board) {
  const rules = h("a", { class: "link", href: links.rules(board.id) }, "its rules");
  const remedy = board.capacity
    ? "A board with a capacity cannot have one."
    : ["To void later ones, set “Log submissions for” in ", rules, "."];
  const lack = "This board keeps no log, so a submission cannot be voided. Correct the score instead. ";
  return card("Submissions", null, h("p", { class: "padded no-log" }, lack, remedy));
}
