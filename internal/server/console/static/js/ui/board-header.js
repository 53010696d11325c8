import { h } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { links } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { summary } from "../rules/summary.js";
import { pageHeader } from "./cards.js";

/**
 * A board's name and tabs.
 * @param {Board} board
 * @param {"Ranking" | "Rules" | "Bans" | "Import"} open
 * @param {...Child} actions
 */
export function boardHeader(board, open, ...actions) {
  /** @type {(label: string, href: string) => Child} */
  const tab = (label, href) => h("a", { id: `tab-${label}`, href, "aria-current": label === open && "page" }, label);
  return [
    pageHeader(boardTitle(board), [h("code", {}, board.id), summary(board)], actions),
    h(
      "nav",
      { class: "tabs", "aria-label": "Board" },
      tab("Ranking", links.ranking(board.id)),
      tab("Rules", links.rules(board.id)),
      tab("Bans", links.bans(board.id)),
      may.write && tab("Import", links.import(board.id)),
    ),
  ];
}
