// The entry point of /embed/{board}. It calls as a stranger, so it shows only what anyone may read.

import { hasCode, stayAnonymous } from "./lib/api.js";
import { readBoard, watchRules } from "./lib/boards.js";
import { fill, h, setText, whenChanged } from "./lib/dom.js";
import { boardTitle, counted, formatCount } from "./lib/format.js";
import { follow } from "./lib/live.js";
import { whyNoPeriod } from "./lib/periods.js";
import { asViewed, groupOf, inclusions, largestGroup, listingName, viewOf, whyEmpty } from "./lib/rankings.js";
import { countdown } from "./ui/countdown.js";
import { mark } from "./ui/icons.js";
import { legend } from "./ui/legend.js";
import { rankingTable } from "./ui/ranking-table.js";
import { emptyState, errorState, explain, liveBadge, loadingState } from "./ui/states.js";

/** Nobody is there to reload a wall screen, so it keeps trying. */
const retryAfter = 10_000;

/** A page may have many viewers, each of whom asks. */
const rulesInterval = 5000;

const query = new URLSearchParams(location.search);
const view = viewOf(query);
const [limit, tier] = ["limit", "tier"].map((name) => query.get(name) || undefined);
const main = h("main", {}, loadingState(6));
document.documentElement.dataset.theme = query.get("theme")?.toLowerCase() ?? "";
document.body.append(main);
stayAnonymous();
start();

/** @param {string} [whyNoArrows] the comparison in the address cannot be made, so the ranking is shown without it */
async function start(whyNoArrows) {
  const attempt = new AbortController();
  /** @type {Board | undefined} */
  let board;

  /** @type {(delay: number, whyNoArrows?: string) => void} */
  function restart(delay, whyNoArrows) {
    attempt.abort();
    setTimeout(() => start(whyNoArrows), delay);
  }

  /** @param {unknown} error */
  function fail(error) {
    const isOfArrows = hasCode(error, "period_not_found", "invalid") && error.field === "compare";
    if (isOfArrows) return restart(0, explain(error));
    fill(main, failure(error, board));
    restart(retryAfter);
  }

  try {
    const id = decodeURIComponent(location.pathname.slice(location.pathname.lastIndexOf("/") + 1));
    board = await readBoard(id);
    show(asViewed(board, view), whyNoArrows, attempt.signal, fail);
    watchRules(board, attempt.signal, () => restart(0), rulesInterval);
  } catch (error) {
    fail(error);
  }
}

/** @type {(error: unknown, board?: Board) => HTMLElement} */
function failure(error, board) {
  if (hasCode(error, "unauthorized")) {
    return emptyState("This board is not public", "It is shown here once it exists and anyone may read it.");
  }
  return board && hasCode(error, "period_not_found")
    ? emptyState(...whyNoPeriod(board, view.period))
    : errorState(error);
}

/**
 * @param {Board} board
 * @param {string | undefined} whyNoArrows
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onRefused
 */
function show(board, whyNoArrows, signal, onRefused) {
  const compare = (!whyNoArrows && query.get("compare")) || undefined;
  const table = rankingTable(board, { label: boardTitle(board), by: view.by, compared: Boolean(compare) });
  const key = legend(board, view, compare);
  const empty = h("div", { class: "empty" });
  const explainEmptiness = whenChanged((/** @type {[string, string]} */ reason) => fill(empty, emptyState(...reason)));
  const subtitle = h("p");
  const total = h("span");
  const clock = countdown(board, signal);
  const live = liveBadge();
  const header = h("header", {}, h("div", {}, h("h1", { dir: "auto" }, boardTitle(board)), subtitle), clock.element);
  const arrows = whyNoArrows && h("span", { title: whyNoArrows }, "No arrows: nothing to compare with");
  const footer = h("footer", {}, live.element, total, arrows, h("span", { class: "credit" }, mark(), "Laurel"));
  document.title = boardTitle(board);

  const rows = limit ?? (groupOf(board, view.segment) && largestGroup);
  follow(board.id, { ...view, limit: rows, tier, compare, include: inclusions(board, view) }, signal, {
    onPage(page) {
      if (!header.isConnected) fill(main, header, table.element, empty, key.element, footer);
      setText(subtitle, listingName(board, page, tier));
      setText(total, tally(page));
      table.element.hidden = page.entries.length === 0;
      empty.hidden = page.entries.length > 0;
      if (!empty.hidden) explainEmptiness(whyEmpty(board, page, tier));
      table.show(page);
      key.show(page);
      clock.show(page.period);
      live.set(true);
    },
    onInterrupted: () => live.set(false),
    onRefused,
  });
}

/**
 * Counts a ranking, and a tier's share of it, as in "3 of 14 entries".
 * @param {Page} page
 */
function tally({ by, total, matched }) {
  const all = by ? counted(total, "team") : counted(total, "entry", "entries");
  return matched === undefined ? all : `${formatCount(matched)} of ${all}`;
}
