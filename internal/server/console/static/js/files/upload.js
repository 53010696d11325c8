import { ApiError, callerHeaders, lostReply, path, refusal, root, search } from "../lib/api.js";
import { eventReader } from "../lib/events.js";

/** @typedef {{stage: string, done: number, total?: number}} Progress */

/**
 * Sends a file to a board's import route, and returns the report. It uses XMLHttpRequest because fetch does not tell
 * how much of a body has been sent.
 * @param {string} board
 * @param {File} file
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<ImportReport>}
 */
export async function upload(board, file, query, signal, onProgress) {
  // A browser refuses a file that has changed since it was chosen, and would report that as a lost connection.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("The file has changed or moved since you chose it. Choose it again.");
    });
  signal.throwIfAborted();

  const request = new XMLHttpRequest();
  request.open("POST", new URL(path`v1/boards/${board}/import` + search(query), root));
  for (const [name, value] of Object.entries({ ...callerHeaders(), Accept: "text/event-stream" })) {
    request.setRequestHeader(name, value);
  }
  signal.addEventListener("abort", () => request.abort());
  request.upload.addEventListener("progress", ({ loaded, total }) =>
    onProgress({ stage: "sending", done: loaded, total }),
  );

  return new Promise((resolve, reject) => {
    const eventsIn = eventReader();
    let read = 0;
    function readEvents() {
      if (request.status !== 200) return;
      const piece = request.responseText.slice(read);
      read += piece.length;
      for (const { name, data } of eventsIn(piece)) {
        if (name === "progress") onProgress(data);
        if (name === "report") resolve(data);
        if (name === "problem") reject(new ApiError(data.status, data));
      }
    }
    request.addEventListener("progress", readEvents);
    request.addEventListener("loadend", () => {
      readEvents();
      // This counts only if no last event has settled the promise.
      if (signal.aborted) reject(signal.reason);
      else if (request.status >= 400) reject(refusal("POST", request.status, request.responseText));
      else reject(lostReply(query.dry_run ? "GET" : "POST"));
    });
    request.send(file);
  });
}
