import { absentOn, get, path } from "../lib/api.js";
import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { counted, formatCount, formatScore } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { follow } from "../lib/live.js";
import { hasEnded, rankingName, viewOf } from "../lib/periods.js";
import { repeat } from "../lib/timing.js";
import { boardHeader } from "../ui/board-header.js";
import { countdown } from "../ui/countdown.js";
import { histogram } from "../ui/histogram.js";
import { icon } from "../ui/icons.js";
import { rankingTable } from "../ui/ranking-table.js";
import { askForScore } from "../ui/score-dialogs.js";
import { emptyState, errorState, explain, liveBadge, loadingState } from "../ui/states.js";
import { viewPicker } from "../ui/view-picker.js";
import { downloadButton, embedButton, memberSearch } from "./ranking-tools.js";

const pageSize = 15;

/** @param {Visit} visit */
export async function rankingScreen({ params, query, signal }) {
  const view = viewOf(query);
  const number = Math.max(1, Math.trunc(Number(query.get("page"))) || 1);
  const pageQuery = { ...view, limit: pageSize, offset: (number - 1) * pageSize, include: "profile,likes" };
  /** @type {Board} */
  const board = await get(path`v1/boards/${params.board}`, {}, signal);
  const [picker, first] = await Promise.all([
    viewPicker(board, view, (other) => links.ranking(board.id, other), signal),
    get(path`v1/boards/${board.id}/entries`, pageQuery, signal).catch(absentOn("period_not_found")),
  ]);

  const submit = h(
    "button",
    { id: "submit-score", class: "primary", onclick: () => askForScore(board, view) },
    icon("plus"),
    "Submit a score",
  );
  const finder = memberSearch(board, view);
  const top = [
    boardHeader(board, "Ranking", first && [embedButton(board, view), downloadButton(board, view, signal)], submit),
    h("div", { class: "toolbar" }, picker, finder.element),
  ];
  if (!first) {
    const advice = "It is older than the board keeps, or it is a season that has not been set or has not begun.";
    const rules = h("a", { class: "button", href: links.rules(board.id) }, "See the rules");
    return [top, h("div", { class: "card" }, emptyState("No such period", advice, rules))];
  }

  const standings = standingsCard(board, view, number);
  const clock = countdown(signal);
  clock.element.classList.add("card");
  const show = (/** @type {Page} */ page) => {
    standings.show(page);
    clock.show(page.period);
    finder.suggest(page.entries);
  };
  show(first);
  follow(board.id, pageQuery, signal, {
    onPage(page) {
      show(page);
      standings.live.set(true);
    },
    onInterrupted: () => standings.live.set(false),
    onRefused: (error) => standings.fail(error),
  });
  return [
    top,
    h("div", { class: "columns" }, standings.element, h("aside", {}, clock.element, statsCard(board, view, signal))),
  ];
}

/**
 * @param {Board} board
 * @param {View} view
 * @param {number} number of the page, from 1
 */
function standingsCard(board, view, number) {
  const table = rankingTable(board, { label: "Ranking", link: (member) => links.member(board.id, member, view) });
  const live = liveBadge();
  const title = h("h2");
  const range = h("span");
  const turnTo = (/** @type {number} */ page) => () => go(links.ranking(board.id, { ...view, page: page > 1 && page }));
  const previous = h(
    "button",
    { id: "previous", "aria-label": "Previous page", disabled: number === 1, onclick: turnTo(number - 1) },
    icon("back"),
  );
  const next = h("button", { id: "next", "aria-label": "Next page", onclick: turnTo(number + 1) }, icon("forward"));
  const pager = h("footer", {}, range, h("div", { class: "actions" }, previous, next));
  const empty = h("div");
  const explainEmptiness = whenChanged((/** @type {boolean} */ ended) =>
    fill(empty, emptyRanking(board, view, number, ended)),
  );
  const element = h(
    "section",
    { class: "card standings" },
    h("header", {}, title, live.element),
    table.element,
    empty,
    pager,
  );

  return {
    element,
    live,
    /** @param {Page} page */
    show(page) {
      const [from, to] = [(number - 1) * pageSize + 1, (number - 1) * pageSize + page.entries.length];
      table.element.hidden = pager.hidden = page.entries.length === 0;
      empty.hidden = page.entries.length > 0;
      explainEmptiness(hasEnded(page.period));
      table.show(page);
      setText(title, rankingName(page));
      setText(range, `${formatCount(from)}–${formatCount(to)} of ${counted(page.total, "entry", "entries")}`);
      next.disabled = to >= page.total;
    },
    /** @param {unknown} error */
    fail: (error) => fill(element, errorState(error, h("button", { onclick: refresh }, "Try again"))),
  };
}

/** @type {(board: Board, view: View, number: number, ended: boolean) => Child} */
function emptyRanking(board, view, number, ended) {
  if (number > 1) {
    const top = h("a", { class: "button", href: links.ranking(board.id, view) }, "Go to the top");
    return emptyState("The ranking ends before this page", "", top);
  }
  if (ended) return emptyState("Nobody is ranked", "This period has ended without entries.");
  const submit = h("button", { onclick: () => askForScore(board, view) }, "Submit one by hand");
  return emptyState("No scores yet", "The first one appears here as it arrives.", submit);
}

/**
 * The figures of the whole ranking. They change even when the page on screen does not, so they are polled.
 * @param {Board} board
 * @param {View} view
 * @param {AbortSignal} signal
 */
function statsCard(board, view, signal) {
  const body = h("div", { class: "padded" }, loadingState(4));
  /** @type {(label: string, value: string) => Child} */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  const draw = whenChanged((/** @type {Stats | string} */ stats) => {
    if (typeof stats === "string") return fill(body, h("p", { class: "notice" }, stats));
    const figures = [
      figure("Entries", formatCount(stats.total)),
      figure("Best", formatScore(stats.best, board)),
      figure("Median", formatScore(stats.median, board)),
      figure("Worst", formatScore(stats.worst, board)),
    ];
    return fill(body, histogram(board, stats), h("dl", { class: "figures" }, figures));
  });
  const update = () =>
    get(path`v1/boards/${board.id}/stats`, view, signal).then(
      (stats) => draw(stats.total > 0 ? stats : "Nothing to chart yet"),
      (error) => signal.aborted || draw(explain(error)),
    );
  update().then(() => repeat(1000, signal, update));
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, "Distribution")), body);
}
