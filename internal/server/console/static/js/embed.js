// The entry point of /embed/{board}. It calls as a stranger, so it shows only what anyone may read.

import { hasCode, stayAnonymous } from "./lib/api.js";
import { readBoard, watchRules } from "./lib/boards.js";
import { fill, h, setText } from "./lib/dom.js";
import { boardTitle, counted } from "./lib/format.js";
import { follow } from "./lib/live.js";
import { whyNoPeriod } from "./lib/periods.js";
import { asViewed, rankingName, viewOf } from "./lib/rankings.js";
import { countdown } from "./ui/countdown.js";
import { mark } from "./ui/icons.js";
import { legend } from "./ui/legend.js";
import { rankingTable } from "./ui/ranking-table.js";
import { emptyState, errorState, liveBadge, loadingState } from "./ui/states.js";

/** Nobody is there to reload a wall screen, so it keeps trying. */
const retryAfter = 10_000;

/** A page may have many viewers, each of whom asks. */
const rulesInterval = 5000;

const query = new URLSearchParams(location.search);
const view = viewOf(query);
const [limit, tier, compare] = ["limit", "tier", "compare"].map((name) => query.get(name) || undefined);
const main = h("main", {}, loadingState(6));
document.documentElement.dataset.theme = query.get("theme")?.toLowerCase() ?? "";
document.body.append(main);
stayAnonymous();
start();

async function start() {
  const attempt = new AbortController();
  /** @type {Board | undefined} */
  let board;

  /** @param {number} delay */
  function restart(delay) {
    attempt.abort();
    setTimeout(start, delay);
  }

  /** @param {unknown} error */
  function fail(error) {
    fill(main, failure(error, board));
    restart(retryAfter);
  }

  try {
    const id = decodeURIComponent(location.pathname.slice(location.pathname.lastIndexOf("/") + 1));
    board = await readBoard(id);
    show(asViewed(board, view), attempt.signal, fail);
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
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onRefused
 */
function show(board, signal, onRefused) {
  const table = rankingTable(board, { label: boardTitle(board), by: view.by, compared: Boolean(compare) });
  const empty = emptyState("No scores yet", "The first one appears here as it arrives.");
  const subtitle = h("p");
  const total = h("span");
  const clock = countdown(board, signal);
  const live = liveBadge();
  const header = h("header", {}, h("div", {}, h("h1", { dir: "auto" }, boardTitle(board)), subtitle), clock.element);
  const footer = h("footer", {}, live.element, total, h("span", { class: "credit" }, mark(), "Laurel"));
  document.title = boardTitle(board);

  follow(board.id, { ...view, limit, tier, compare, include: !view.by && "profile,likes" }, signal, {
    onPage(page) {
      if (!header.isConnected) fill(main, header, table.element, empty, legend(board, view, compare), footer);
      setText(subtitle, rankingName(board, page));
      setText(total, view.by ? counted(page.total, "team") : counted(page.total, "entry", "entries"));
      table.element.hidden = page.entries.length === 0;
      empty.hidden = page.entries.length > 0;
      table.show(page);
      clock.show(page.period);
      live.set(true);
    },
    onInterrupted: () => live.set(false),
    onRefused,
  });
}
