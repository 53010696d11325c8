// The addresses of the console's screens. They live in the fragment, so the server has one page to serve.

import { search } from "./api.js";

export const links = {
  boards: "#/",
  newBoard: "#/new",
  importBoard: "#/import",
  reference: "#/api",
  keys: "#/keys",
  /** @type {(filter?: {board?: string, member?: string}) => string} */
  audit: (filter = {}) => `#/audit${search(filter)}`,
  /** @type {(board: string, query?: Query) => string} */
  ranking: (board, query = {}) => `#/boards/${encodeURIComponent(board)}${search(query)}`,
  /** @type {(board: string, member: string, view?: View) => string} */
  member: (board, member, { period, segment } = {}) =>
    `${links.ranking(board)}/members/${encodeURIComponent(member)}${search({ period, segment })}`,
  /** @type {(board: string, member?: string) => string} */
  matches: (board, member) => `${links.ranking(board)}/matches${search({ member })}`,
  /** @type {(board: string) => string} */
  rules: (board) => `${links.ranking(board)}/rules`,
  /** @type {(board: string) => string} */
  bans: (board) => `${links.ranking(board)}/bans`,
  /** @type {(board: string, query?: Query) => string} */
  entrants: (board, query = {}) => `${links.ranking(board)}/entrants${search(query)}`,
  /** @type {(board: string, query?: Query) => string} */
  finals: (board, query = {}) => `${links.ranking(board)}/finals${search(query)}`,
  /** @type {(board: string) => string} */
  import: (board) => `${links.ranking(board)}/import`,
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

/** Loads the open screen again, unless that would take a dialog or half-typed text from the user. */
export function refreshIfIdle() {
  const focused = document.activeElement;
  const typing = focused instanceof HTMLInputElement && focused.value !== "";
  if (!typing && !document.querySelector("dialog")) refresh();
}
