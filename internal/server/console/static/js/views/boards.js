import { get, hasCode, path } from "../lib/api.js";
import { boardSearch } from "../lib/boards.js";
import { fill, h, isOnScreen, setText } from "../lib/dom.js";
import { boardTitle, counted } from "../lib/format.js";
import { links } from "../lib/links.js";
import { periodName, whyNoPeriod } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { debounced, repeat } from "../lib/timing.js";
import { summary } from "../rules/summary.js";
import { pageHeader } from "../ui/cards.js";
import { searchBox } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { pagedList } from "../ui/paged-list.js";
import { rankingTable } from "../ui/ranking-table.js";
import { emptyState, errorState, explain, loadingState } from "../ui/states.js";

const pageSize = 24;

/** @param {Visit} visit */
export async function boardsScreen({ signal }) {
  const grid = h("div", { class: "board-grid" });
  const more = await pagedList(grid, async (cursor) => {
    const reply = await get("v1/boards", { limit: pageSize, cursor }, signal);
    return {
      items: reply.boards.map((/** @type {Board} */ board) => boardCard(board, signal)),
      cursor: reply.next_cursor,
    };
  });
  const create = may.administer && [
    h("a", { class: "button", href: links.importBoard }, icon("upload"), "From a file"),
    h("a", { class: "button primary", href: links.newBoard }, icon("plus"), "New board"),
  ];
  if (grid.childElementCount === 0) {
    const advice = may.administer
      ? [
          "A board is a set of rules for ranking. Start from a spreadsheet or a preset, or run ",
          h("code", {}, "laurel demo"),
          " to see some in motion.",
        ]
      : "Making one needs an admin key.";
    return [
      pageHeader("Boards", "Who leads, right now."),
      h("div", { class: "card" }, emptyState("No boards yet", advice, create)),
    ];
  }
  const all = h("div", { class: "stack" }, grid, more);
  const { finder, results } = boardFinder(all, signal);
  return [pageHeader("Boards", "Who leads, right now.", finder, create), all, results];
}

/**
 * Finds boards by id or title.
 * @param {HTMLElement} all the whole list, which gives way to the results
 * @param {AbortSignal} signal
 */
function boardFinder(all, signal) {
  const { element: finder, box } = searchBox("find", "Find by id or title");
  const results = h("div", { class: "stack" });
  let search = boardSearch(signal);

  /** @param {AbortSignal} latest */
  async function show(latest) {
    const text = box.value.trim();
    all.hidden = text !== "";
    fill(results, text && loadingState(4));
    if (!text) return;
    const { boards, more } = await search(text, pageSize);
    if (latest.aborted) return;
    const grid = h(
      "div",
      { class: "board-grid" },
      boards.map((board) => boardCard(board, latest)),
    );
    const none = h(
      "div",
      { class: "card" },
      emptyState("No board matches", "Each word must be in a board's id or title."),
    );
    fill(
      results,
      boards.length > 0 ? grid : none,
      more && h("p", { class: "notice" }, "There are more. Type more of the name."),
    );
  }

  /** @param {unknown} error */
  function fail(error) {
    search = boardSearch(signal); // the last one would remember its failure
    fill(results, errorState(error));
  }

  box.addEventListener("input", debounced(200, signal, show, fail));
  return { finder, results };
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
      if (signal.aborted) return;
      setText(notice, hasCode(error, "period_not_found") ? whyNoPeriod(board).join(". ") : explain(error));
    }
    notice.hidden = !notice.textContent;
    table.element.hidden = !notice.hidden;
  }

  update().then(() => repeat(1500, signal, () => isOnScreen(card) && update()));
  return card;
}
