import { get, path } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { boardTitle, counted } from "../lib/format.js";
import { links } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { repeat } from "../lib/timing.js";
import { summary } from "../rules/summary.js";
import { icon } from "../ui/icons.js";
import { pagedList } from "../ui/paged-list.js";
import { rankingTable } from "../ui/ranking-table.js";
import { emptyState, explain, loadingState } from "../ui/states.js";

/** @param {Visit} visit */
export async function boardsScreen({ signal }) {
  const grid = h("div", { class: "board-grid" });
  const more = await pagedList(grid, async (cursor) => {
    const reply = await get("v1/boards", { limit: 24, cursor }, signal);
    return {
      items: reply.boards.map((/** @type {Board} */ board) => boardCard(board, signal)),
      cursor: reply.next_cursor,
    };
  });
  const create = (/** @type {string} */ label) =>
    h("a", { class: "button primary", href: links.newBoard }, icon("plus"), label);
  const none = grid.childElementCount === 0;
  const advice = [
    "A board is a set of rules for ranking. Start from a preset, or run ",
    h("code", {}, "laurel demo"),
    " to see four in motion.",
  ];
  return [
    h(
      "header",
      { class: "page-header" },
      h("div", {}, h("h1", {}, "Boards"), h("p", {}, "Who leads, right now.")),
      !none && create("New board"),
    ),
    none
      ? h("div", { class: "card" }, emptyState("No boards yet", advice, create("Make the first board")))
      : [grid, more],
  ];
}

/**
 * A board with its top three. Cards poll while they are on screen: a stream each would use up the browser's
 * connections.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
function boardCard(board, signal) {
  const table = rankingTable(board, { label: "Top three", compact: true });
  const notice = h("div", { class: "notice" }, loadingState(3));
  const period = h("span");
  const total = h("span");
  const card = h(
    "article",
    { class: "card board-card" },
    h(
      "header",
      {},
      h("h2", {}, h("a", { href: links.ranking(board.id), dir: "auto" }, boardTitle(board))),
      h("p", {}, summary(board)),
    ),
    table.element,
    notice,
    h("footer", {}, period, total),
  );

  async function update() {
    try {
      /** @type {Page} */
      const page = await get(path`v1/boards/${board.id}/entries`, { limit: 3, include: "profile" }, signal);
      table.show(page);
      setText(period, periodName(page.period.id));
      setText(total, counted(page.total, "entry", "entries"));
      setText(notice, page.total > 0 ? "" : "No scores yet");
    } catch (error) {
      if (!signal.aborted) setText(notice, explain(error));
    }
    notice.hidden = !notice.textContent;
    table.element.hidden = !notice.hidden;
  }

  const onScreen = () => card.getBoundingClientRect().top < innerHeight && card.getBoundingClientRect().bottom > 0;
  update().then(() => repeat(1500, signal, () => onScreen() && update()));
  return card;
}
