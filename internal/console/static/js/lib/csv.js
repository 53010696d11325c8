import { pages, path } from "./api.js";
import { h } from "./dom.js";
import { formatCount } from "./format.js";

/** The file is put together in the browser's memory. */
const mostRows = 1_000_000;

/**
 * Saves a whole ranking, with the columns of `laurel export`.
 * @param {Board} board
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function downloadCSV(board, view, signal, onProgress) {
  const tiebreaks = (board.tiebreaks ?? []).map(({ name }) => name);
  const chunks = [line(["rank", "member", "score", ...tiebreaks, "at", "name"])];
  const row = (/** @type {Entry} */ entry) =>
    line([
      entry.rank,
      text(entry.member),
      entry.score,
      ...tiebreaks.map((name) => entry.tiebreaks?.[name] ?? ""),
      entry.at,
      text(entry.profile?.name ?? ""),
    ]);

  let rows = 0;
  let period = "";
  for await (const reply of pages(path`v1/boards/${board.id}/entries`, { ...view, include: "profile" }, signal)) {
    const page = /** @type {Page} */ (reply);
    if (page.total > mostRows) {
      throw new Error(`The console saves up to ${formatCount(mostRows)} rows. Use laurel export for this ranking.`);
    }
    chunks.push(page.entries.map(row).join(""));
    period = page.period.id;
    rows += page.entries.length;
    onProgress(rows / Math.max(page.total, rows, 1));
  }

  const href = URL.createObjectURL(new Blob(chunks, { type: "text/csv" }));
  const name = [board.id, period, view.segment].filter(Boolean).join("-").replaceAll(":", "-");
  h("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(string | Score)[]} cells */
function line(cells) {
  return `${cells.join(",")}\n`;
}

/**
 * Writes a user's text as a cell that no spreadsheet runs as a formula.
 * @param {string} value
 */
function text(value) {
  const guarded = /^[' ]*[=+\-@\t\r\n]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]|^\s/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}
