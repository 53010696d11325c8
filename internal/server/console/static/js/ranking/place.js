// What the ranking screen shows, and its address.

import { get, path } from "../lib/api.js";
import { links } from "../lib/links.js";
import { isWindow } from "../lib/periods.js";
import { groupOf, inclusions, kindInView, largestGroup, viewOf } from "../lib/rankings.js";

const usualPageSize = 15;

/**
 * @typedef {object} Place
 * @property {Board} board
 * @property {View} view
 * @property {number} page from 1
 * @property {number} pageSize a league's group is shown whole, with both of its zones
 * @property {string} [tier] only this tier is listed
 * @property {string} [compare] what the arrows compare with
 * @property {string} [mark] a member whose row stands out
 * @property {(changes: Query) => string} link the address of the same ranking, shown otherwise
 */

/** @type {(board: Board, query: URLSearchParams) => Place} */
export function placeOf(board, query) {
  const view = viewOf(query);
  const [tier, asked, mark] = ["tier", "compare", "mark"].map((name) => query.get(name) || undefined);
  const period = asked === "start" ? undefined : asked;
  const usual = hasMovement(board, view) ? "start" : undefined;
  return {
    board,
    view,
    page: Math.max(1, Math.trunc(Number(query.get("page"))) || 1),
    pageSize: groupOf(board, view.segment) ? largestGroup : usualPageSize,
    tier: board.tiers?.find(({ name }) => name === tier)?.name,
    compare: asked === "none" ? undefined : (period ?? usual),
    mark,
    link: (changes) => links.ranking(board.id, { ...view, tier, compare: asked, ...changes }),
  };
}

/**
 * Whether the board remembers how this ranking stood earlier, and the ranking can still move.
 * @type {(board: Board, view: View) => boolean}
 */
export function hasMovement(board, view) {
  const kind = kindInView(board, view);
  return Boolean(board.movement) && !view.by && !isWindow(kind) && (view.period ?? kind) === kind;
}

/** @type {(place: Place) => Query} */
export function pageQuery({ board, view, page, pageSize, tier, compare }) {
  return {
    ...view,
    tier,
    compare,
    limit: pageSize,
    offset: (page - 1) * pageSize,
    include: inclusions(board, view),
  };
}

/**
 * Finds the address of the page that holds a rank, or the last one if the ranking ends before it.
 * @type {(place: Place, rank: number) => Promise<string>}
 */
export async function addressOfRank({ board, view, pageSize, link }, rank) {
  /** @type {(offset: number) => Promise<Page>} */
  const read = (offset) => get(path`v1/boards/${board.id}/entries`, { ...view, offset, limit: 1 });
  let high = Math.max(0, (await read(0)).total - 1);
  let low = Math.min(rank - 1, high);
  if (board.ranks !== "dense") high = low;
  // A dense rank says only that its entry is no higher up than that.
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [entry] = (await read(middle)).entries;
    if (entry && entry.rank < rank) low = middle + 1;
    else high = middle;
  }
  const [entry] = (await read(low)).entries;
  return link({ tier: undefined, page: Math.floor(low / pageSize) + 1, mark: entry?.member });
}
