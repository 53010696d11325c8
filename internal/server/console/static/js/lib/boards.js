import { get, hasCode, pages, path } from "./api.js";
import { searchable } from "./format.js";
import { repeat } from "./timing.js";

/** @type {(id: string, signal?: AbortSignal) => Promise<Board>} */
export async function readBoard(id, signal) {
  return get(path`v1/boards/${id}`, {}, signal);
}

/**
 * Calls back for as long as a board's rules differ from the given ones, or the board is gone.
 * @param {Board} board
 * @param {AbortSignal} signal
 * @param {() => void} onStale
 * @param {number} [interval] between readings, in milliseconds
 */
export function watchRules(board, signal, onStale, interval = 2000) {
  const known = JSON.stringify(board);
  repeat(interval, signal, async () => {
    const stale = await readBoard(board.id, signal).then(
      (now) => JSON.stringify(now) !== known,
      (error) => hasCode(error, "board_not_found", "unauthorized"),
    );
    if (stale && !signal.aborted) onStale();
  });
}

/**
 * Makes a search of boards by any part of their id or title. The API searches only the start of an id, so the whole
 * list is read, once, and only as far as a search needs it.
 * @param {AbortSignal} signal
 */
export function boardSearch(signal) {
  const unread = pages("v1/boards", {}, signal);
  /** @type {Promise<Board[] | undefined>[]} */
  const read = [];
  /** @param {number} index */
  const page = (index) => (read[index] ??= unread.next().then(({ value }) => value?.boards));

  return async (/** @type {string} */ text, /** @type {number} */ limit) => {
    const words = searchable(text).split(/\s+/);
    const matches = (/** @type {Board} */ { id, title = "" }) =>
      words.every((word) => searchable(`${id} ${title}`).includes(word));
    // An exact id comes first, however many other boards contain it.
    const exact = await readBoard(text, signal).catch(() => undefined);
    const found = exact ? [exact] : [];
    for (let index = 0; found.length <= limit; index++) {
      const boards = await page(index);
      if (!boards) break;
      found.push(...boards.filter((board) => board.id !== exact?.id && matches(board)));
    }
    return { boards: found.slice(0, limit), more: found.length > limit };
  };
}
