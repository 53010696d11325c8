import { absentOn, get, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { isWindow, kinds } from "../lib/periods.js";
import { groupOf, kindInView } from "../lib/rankings.js";
import { card } from "../ui/cards.js";
import { historyChart } from "../ui/history-chart.js";
import { cursorPager } from "../ui/paged-list.js";

/**
 * The history in the kind of period on screen or, if that has none, in the shortest of the board's.
 * @param {import("./screen.js").Subject} subject
 */
export function historyCard({ board, person: { member }, view, signal }) {
  const shown = kindInView(board, view);
  const shortest = Object.keys(kinds).find((each) => each !== "all" && board.periods.includes(each));
  const kind = shown === "all" || isWindow(shown) ? shortest : shown;
  const segment = groupOf(board, view.segment) ? undefined : view.segment; // a group lasts for one period
  const body = h("div", { class: "padded" });
  const pager = cursorPager(update);
  const element = card("History", `Score and rank by ${kind}`, body, pager.element);
  element.hidden = true;

  const link = (/** @type {string} */ period) => links.member(board.id, member, { segment, period });
  const draw = whenChanged((/** @type {PastEntry[]} */ history) =>
    fill(body, history.length > 0 && historyChart(board, history, link)),
  );

  async function update() {
    if (!kind) return;
    const cursor = pager.cursor();
    const route = path`v1/boards/${board.id}/entries/${member}/history`;
    const reply = await get(route, { kind, segment, cursor, hidden: true }, signal).catch(absentOn("entry_not_found"));
    if (cursor !== pager.cursor()) return;
    element.hidden = !cursor && !reply?.history.length;
    draw(reply?.history ?? []);
    pager.show(reply?.next_cursor);
  }
  return { element, update };
}
