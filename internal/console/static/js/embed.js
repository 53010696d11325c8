// The entry point of /embed/{board}. It sends no credential, so it shows only what anyone may read.

import { ApiError, get, path } from "./lib/api.js";
import { fill, h, setText } from "./lib/dom.js";
import { boardTitle, counted } from "./lib/format.js";
import { follow } from "./lib/live.js";
import { rankingName, viewOf } from "./lib/periods.js";
import { countdown } from "./ui/countdown.js";
import { mark } from "./ui/icons.js";
import { rankingTable } from "./ui/ranking-table.js";
import { emptyState, errorState, liveBadge, loadingState } from "./ui/states.js";

/** Nobody is there to reload a wall screen, so it keeps trying. */
const retryAfter = 10_000;

const query = new URLSearchParams(location.search);
const main = h("main", {}, loadingState(6));
document.documentElement.dataset.theme = query.get("theme") ?? "";
document.body.append(main);
start();

async function start() {
  const attempt = new AbortController();

  /** @param {unknown} error */
  function fail(error) {
    attempt.abort();
    const hidden = error instanceof ApiError && error.status === 401;
    fill(
      main,
      hidden ? emptyState("This board is not public", "It is shown here once anyone may read it.") : errorState(error),
    );
    setTimeout(start, retryAfter);
  }

  try {
    const id = decodeURIComponent(location.pathname.slice(location.pathname.lastIndexOf("/") + 1));
    show(await get(path`v1/boards/${id}`), attempt.signal, fail);
  } catch (error) {
    fail(error);
  }
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onRefused
 */
function show(board, signal, onRefused) {
  const table = rankingTable(board, { label: boardTitle(board) });
  const empty = emptyState("No scores yet", "The first one appears here as it arrives.");
  const subtitle = h("p");
  const total = h("span");
  const clock = countdown(signal);
  const live = liveBadge();
  const header = h("header", {}, h("div", {}, h("h1", { dir: "auto" }, boardTitle(board)), subtitle), clock.element);
  const footer = h("footer", {}, live.element, total, h("span", { class: "credit" }, mark(), "Laurel"));
  document.title = boardTitle(board);

  follow(board.id, { ...viewOf(query), limit: query.get("limit") ?? undefined, include: "profile,likes" }, signal, {
    onPage(page) {
      if (!header.isConnected) fill(main, header, table.element, empty, footer);
      setText(subtitle, rankingName(page));
      setText(total, counted(page.total, "entry", "entries"));
      table.element.hidden = page.total === 0;
      empty.hidden = page.total > 0;
      table.show(page);
      clock.show(page.period);
      live.set(true);
    },
    onInterrupted: () => live.set(false),
    onRefused,
  });
}
