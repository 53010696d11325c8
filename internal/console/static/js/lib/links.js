// The addresses of the console's screens. They live in the fragment, so the server has one page to serve.

import { search } from "./api.js";

export const links = {
  boards: "#/",
  newBoard: "#/new",
  reference: "#/api",
  /** @type {(board: string, query?: Query) => string} */
  ranking: (board, query = {}) => `#/boards/${encodeURIComponent(board)}${search(query)}`,
  /** @type {(board: string, member: string, view?: View) => string} */
  member: (board, member, view = {}) => `${links.ranking(board)}/members/${encodeURIComponent(member)}${search(view)}`,
  /** @type {(board: string) => string} */
  rules: (board) => `${links.ranking(board)}/rules`,
  /** @type {(board: string) => string} */
  bans: (board) => `${links.ranking(board)}/bans`,
};

/**
 * Opens a screen, afresh if it is the one that is open.
 * @param {string} link
 */
export function go(link) {
  if (link === location.hash) refresh();
  else location.hash = link;
}

/** Loads the open screen again. */
export function refresh() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
