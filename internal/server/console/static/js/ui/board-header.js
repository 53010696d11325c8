import { h } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { links } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { summary } from "../rules/summary.js";
import { pageHeader } from "./cards.js";

/**
 * A board's tabs. One with `when` is offered only where that holds.
 * @type {{label: string, link: (board: string) => string, when?: (board: Board) => unknown}[]}
 */
const tabs = [
  { label: "Ranking", link: links.ranking },
  { label: "Matches", link: links.matches, when: (board) => board.matches },
  { label: "Entrants", link: links.entrants, when: (board) => board.tournament },
  { label: "Finals", link: links.finals, when: (board) => board.close_after || board.leagues },
  { label: "Rules", link: links.rules },
  { label: "Bans", link: links.bans },
  { label: "Import", link: links.import, when: () => may.write },
];

/**
 * A board's name and tabs.
 * @param {Board} board
 * @param {string} open the label of a tab
 * @param {...Child} actions
 */
export function boardHeader(board, open, ...actions) {
  const offered = tabs
    .filter(({ when }) => !when || when(board))
    .map(({ label, link }) =>
      h("a", { id: `tab-${label}`, href: link(board.id), "aria-current": label === open && "page" }, label),
    );
  return [
    pageHeader(boardTitle(board), [h("code", {}, board.id), summary(board)], actions),
    h("nav", { class: "tabs", "aria-label": "Board" }, offered),
  ];
}
