import { ApiError, path, request } from "./api.js";
import { eventReader } from "./events.js";
import { pause } from "./timing.js";

const shortestRetry = 500;
const longestRetry = 15_000;

/** The server sends heartbeats, so a stream that is silent for this long has been cut somewhere. */
const longestSilence = 60_000;

/**
 * @typedef {object} Listener
 * @property {(page: Page) => void} onPage
 * @property {() => void} onInterrupted the stream broke, and what is shown may be stale
 * @property {(error: ApiError) => void} onRefused the board is gone, or is not for this caller
 */

/**
 * Follows a ranking until the signal aborts, reconnecting with backoff. It uses fetch because EventSource cannot
 * send a key in a header.
 * @param {string} board
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export async function follow(board, query, signal, listener) {
  let retry = shortestRetry;
  await pause(0, signal); // a tab that opens in the background connects when it is shown
  while (!signal.aborted) {
    let failure;
    try {
      for await (const page of stream(board, query, signal)) {
        retry = shortestRetry;
        listener.onPage(page);
      }
    } catch (error) {
      failure = error;
    }
    if (signal.aborted) return;
    if (failure instanceof ApiError && [401, 403, 404, 422].includes(failure.status)) listener.onRefused(failure);
    else listener.onInterrupted();
    await pause(retry * (0.5 + Math.random() / 2), signal);
    retry = Math.min(retry * 2, longestRetry);
  }
}

/**
 * Yields the pages of one connection.
 * @param {string} board
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Page>}
 */
async function* stream(board, query, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  // Over HTTP/1.1 a browser opens six connections to a server, so tabs in the background must give theirs up.
  document.addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal: connection.signal });
  let watchdog = setTimeout(hangUp, longestSilence);
  try {
    const { body } = await request("GET", path`v1/boards/${board}/live`, { query, signal: connection.signal });
    if (!body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    const eventsIn = eventReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, longestSilence);
      for (const { name, data } of eventsIn(chunk.value)) if (name === "page") yield data;
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
