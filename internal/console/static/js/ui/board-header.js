import { h } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { links } from "../lib/links.js";
import { summary } from "../rules/summary.js";

/**
 * A board's name and tabs.
 * @param {Board} board
 * @param {"Ranking" | "Rules" | "Bans"} open
 * @param {...Child} actions
 */
export function boardHeader(board, open, ...actions) {
  const tabs = { Ranking: links.ranking(board.id), Rules: links.rules(board.id), Bans: links.bans(board.id) };
  return [
    h(
      "header",
      { class: "page-header" },
      h("div", {}, h("h1", { dir: "auto" }, boardTitle(board)), h("p", {}, h("code", {}, board.id), summary(board))),
      h("div", { class: "actions" }, actions),
    ),
    h(
      "nav",
      { class: "tabs", "aria-label": "Board" },
      Object.entries(tabs).map(([label, href]) =>
        h("a", { id: `tab-${label}`, href, "aria-current": label === open && "page" }, label),
      ),
    ),
  ];
}
