import { downloadButton } from "../files/download.js";
import { get, hasCode, path } from "../lib/api.js";
import { readBoard, watchRules } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { links, refreshIfIdle } from "../lib/links.js";
import { follow } from "../lib/live.js";
import { whyNoPeriod } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { repeat } from "../lib/timing.js";
import { enterButton } from "../matches/dialog.js";
import { boardHeader } from "../ui/board-header.js";
import { countdown } from "../ui/countdown.js";
import { icon } from "../ui/icons.js";
import { emptyState } from "../ui/states.js";
import { viewPicker } from "../ui/view-picker.js";
import { embedButton } from "./embedding.js";
import { memberFinder } from "./finder.js";
import { pageQuery, placeOf } from "./place.js";
import { sideCards } from "./side-cards.js";
import { standingsCard } from "./standings.js";
import { askForScore } from "./submit.js";
import { clearButton, comparisonPicker, teamSwitch } from "./tools.js";

/** @param {Visit} visit */
export async function rankingScreen({ params, query, signal }) {
  const board = await readBoard(params.board, signal);
  const place = placeOf(board, query);
  const { view } = place;
  /** @type {() => Promise<Page | undefined>} */
  const readPage = () =>
    get(path`v1/boards/${board.id}/entries`, pageQuery(place), signal).catch((error) => {
      if (!hasCode(error, "period_not_found") || error.field === "compare") throw error;
    });
  const [picker, first] = await Promise.all([
    viewPicker(board, view, (other) => links.ranking(board.id, other), signal),
    readPage(),
  ]);
  watchRules(board, signal, refreshIfIdle);

  const submit = board.matches ? enterButton(board, view) : submitButton(board, view);
  if (!first) {
    // A season may begin while this is on screen. A failure is left to the next try.
    repeat(5000, signal, () =>
      readPage().then(
        (page) => page && refreshIfIdle(),
        () => {},
      ),
    );
    const rules = h("a", { class: "button", href: links.rules(board.id) }, "See the rules");
    const absence = h("div", { class: "card" }, emptyState(...whyNoPeriod(board, view.period), rules));
    return [boardHeader(board, "Ranking", submit), h("div", { class: "toolbar" }, picker), absence];
  }

  const standings = standingsCard(place);
  const clock = countdown(board, signal);
  clock.element.classList.add("card");
  let shown = first;
  const show = (/** @type {Page} */ page) => {
    shown = page;
    standings.show(page);
    clock.show(page.period);
  };
  show(first);
  follow(board.id, pageQuery(place), signal, {
    onPage(page) {
      show(page);
      standings.live.set(true);
    },
    onInterrupted: () => standings.live.set(false),
    onRefused(error) {
      standings.live.set(false);
      if (hasCode(error, "board_not_found", "period_not_found")) refreshIfIdle();
    },
  });

  const comparison = await comparisonPicker(place, first.period, signal);
  const cards = sideCards.map((sideCard) => sideCard(place, signal));
  return [
    boardHeader(
      board,
      "Ranking",
      embedButton(place, () => shown),
      downloadButton(board, () => shown),
      submit,
    ),
    h(
      "div",
      { class: "toolbar" },
      teamSwitch(place),
      picker,
      comparison,
      !view.by && memberFinder(board, view, signal),
    ),
    h(
      "div",
      { class: "columns" },
      standings.element,
      h(
        "aside",
        {},
        clock.element,
        cards,
        clearButton(place, () => shown),
      ),
    ),
  ];
}

/** @type {(board: Board, view: View) => Child} */
function submitButton(board, view) {
  const onclick = () => askForScore(board, view);
  return may.write && h("button", { id: "submit-score", class: "primary", onclick }, icon("plus"), "Submit a score");
}
