// Choosing the period whose entrants or finals are shown.

import { get, path } from "../lib/api.js";
import { go } from "../lib/links.js";
import { isWindow, periodName } from "../lib/periods.js";
import { select } from "../ui/forms.js";

/**
 * The newest periods of each of a board's kinds, but for rolling windows.
 * @type {(board: Board, signal: AbortSignal) => Promise<Period[]>}
 */
export async function periodsWithEntries(board, signal) {
  const kinds = board.periods.filter((kind) => !isWindow(kind));
  const lists = await Promise.all(kinds.map((kind) => get(path`v1/boards/${board.id}/periods`, { kind }, signal)));
  return lists.flatMap((list) => list.periods);
}

/** @type {(ids: string[], chosen: string, link: (period: string) => string) => HTMLElement} */
export function periodPicker(ids, chosen, link) {
  const offered = new Set(ids.includes(chosen) ? ids : [chosen, ...ids]);
  const picker = select(
    { id: "period", "aria-label": "Period" },
    [...offered].map((id) => [id, periodName(id)]),
    chosen,
  );
  picker.addEventListener("change", () => go(link(picker.value)));
  return picker;
}
