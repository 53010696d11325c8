// What a rebuild would do to a board. Only a rebuild changes the rules by which its entries are stored.

import { allRules } from "./catalog.js";
import { isSame } from "./draft.js";

const ordering = ["order", "ties", "type", "decimals"];
const calendar = ["timezone", "day_start", "week_start"];

/**
 * The rules that a patch changes and that need a rebuild.
 * @type {(board: Draft, next: Draft, patch: Draft) => import("./catalog.js").Rule[]}
 */
export function rebuiltRules(board, next, patch) {
  return allRules.filter(({ name, change }) => change === "rebuilds" && name in patch && !isSame(board[name], next[name]));
}

/**
 * Says what a rebuild for some rules does, most important first.
 * @type {(board: Board, rules: import("./catalog.js").Rule[]) => string[]}
 */
export function effectsOfRebuild(board, rules) {
  if (rules.length === 0) return [];
  const changes = (/** @type {string[]} */ ...names) => rules.some(({ name }) => names.includes(name));
  const labels = new Intl.ListFormat("en").format(rules.map(({ label }) => `“${label}”`));
  const effects = [
    `Changing ${labels} rebuilds the board. Entries keep their scores, times and periods, and are ranked anew. Bans and likes stay.`,
    "Rankings can be read meanwhile. New scores wait, and may have to be sent again if the board is large.",
    changes("type", "decimals") && "Every stored score must fit exactly. If one does not, nothing changes.",
    changes("operator", "order") && "Scores that the old rule passed over do not come back.",
    changes(...calendar) && "Past entries stay in the day that they are in, and a closed period stays closed.",
    board.log && changes("operator", ...ordering) && "The log is emptied, so earlier submissions can no longer be voided.",
    board.movement && changes(...ordering, ...calendar) && "The places that the arrows are measured from are forgotten.",
    board.leagues && "Seats and past outcomes stay as they are.",
  ];
  return effects.filter((effect) => typeof effect === "string");
}
