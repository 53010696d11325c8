import { call, get, path } from "../lib/api.js";
import { readBoard, watchRules } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { counted, formatCount, isolate } from "../lib/format.js";
import { links, refresh, refreshIfIdle } from "../lib/links.js";
import { hasEnded, periodName } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { wholeNumber } from "../lib/typed.js";
import { nameplate } from "../ui/avatar.js";
import { boardHeader } from "../ui/board-header.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/forms.js";
import { pagedList } from "../ui/paged-list.js";
import { emptyState } from "../ui/states.js";
import { periodPicker, periodsWithEntries } from "./periods.js";

const pageSize = 50;

/** @typedef {{member: string, period: Period, attempts_left?: number, extra_attempts?: number}} Entrant */
/** @typedef {{period: Period, total: number, entrants: Entrant[], next_cursor?: string}} Entrants */

/** @param {Visit} visit */
export async function entrantsScreen({ params, query, signal }) {
  const board = await readBoard(params.board, signal);
  /** @type {(period: string, cursor?: string) => Promise<Entrants>} */
  const read = (period, cursor) =>
    get(path`v1/boards/${board.id}/entrants`, { period, limit: pageSize, cursor }, signal);
  const [first, played] = await Promise.all([read(query.get("period") ?? ""), periodsWithEntries(board, signal)]);
  const { period, total } = first;

  const list = h("ul", { class: "list prizes" });
  const more = await pagedList(list, async (cursor) => {
    const page = cursor ? await read(period.id, cursor) : first;
    return { items: page.entrants.map((entrant) => entrantRow(board, entrant)), cursor: page.next_cursor };
  });

  const coming = (board.seasons ?? []).filter((season) => !hasEnded(season)).map(({ name }) => `season:${name}`);
  const picker = periodPicker([...coming, ...played.map(({ id }) => id)], period.id, (chosen) =>
    links.entrants(board.id, { period: chosen }),
  );
  const { limit, join } = board.tournament ?? {};
  const count = limit ? `${formatCount(total)} of ${counted(limit, "place")} taken` : counted(total, "entrant");
  const add = h("button", { id: "add-entrant", onclick: () => askToAdd(board, period) }, "Add an entrant");
  const advice = join ? "Members have to join before they submit." : "A member's first score enters them.";

  watchRules(board, signal, refreshIfIdle);
  return [
    boardHeader(board, "Entrants", may.write && !hasEnded(period) && add),
    h("div", { class: "toolbar" }, picker, h("span", { class: "count", role: "status" }, count)),
    h("div", { class: "card" }, total > 0 ? list : emptyState("Nobody has entered", advice)),
    more,
  ];
}

/** @type {(board: Board, entrant: Entrant) => HTMLElement} */
function entrantRow(board, entrant) {
  const { member, period, attempts_left: left, extra_attempts: extra } = entrant;
  /** @type {(name: string, label: string, action: () => void) => HTMLElement} */
  const button = (name, label, action) =>
    h("button", { class: name, "aria-label": `${label}: ${member}`, onclick: action }, label);
  const actions = [
    left !== undefined && button("extra", "Extra attempts", () => askForAttempts(board, entrant)),
    button("take-out", "Take out", () => askToTakeOut(board, entrant)),
  ];
  const attempts = left !== undefined && `${counted(left, "attempt")} left${extra ? `, with ${extra} extra` : ""}`;
  return h(
    "li",
    {},
    h("a", { class: "who", href: links.member(board.id, member, { period: period.id }) }, nameplate({ member })),
    attempts && h("small", {}, attempts),
    may.write && !hasEnded(period) && h("div", { class: "actions" }, actions),
  );
}

/** @type {(method: string, board: Board, entrant: Entrant, body?: object) => Promise<void>} */
async function change(method, board, { member, period }, body) {
  await call(method, path`v1/boards/${board.id}/entrants/${member}`, { query: { period: period.id }, body });
  refresh();
}

/** @type {(board: Board, period: Period) => void} */
function askToAdd(board, period) {
  const member = input({ name: "member", required: true });
  ask({
    title: "Add an entrant",
    text: `They join ${periodName(period.id)}.`,
    fields: field("Member id", member),
    verb: "Add",
    action: () => change("PUT", board, { member: member.value.trim(), period }),
  });
}

/** @type {(board: Board, entrant: Entrant) => void} */
function askForAttempts(board, entrant) {
  const value = String(entrant.extra_attempts ?? 0);
  const extra = input({ name: "extra_attempts", value, required: true, inputmode: "numeric" });
  ask({
    title: `Extra attempts for ${isolate(entrant.member)}`,
    text: `Everyone has ${counted(board.tournament?.attempts ?? 0, "attempt")} in ${periodName(entrant.period.id)}.`,
    fields: field("Attempts beyond those", extra),
    verb: "Save",
    action: () => change("PUT", board, entrant, { extra_attempts: wholeNumber(extra.value.trim()) }),
  });
}

/** @type {(board: Board, entrant: Entrant) => void} */
function askToTakeOut(board, entrant) {
  ask({
    title: `Take ${isolate(entrant.member)} out?`,
    text: "Their place is free for another. Their scores stay, and they get no attempt back if they join again.",
    verb: "Take out",
    dangerous: true,
    action: () => change("DELETE", board, entrant),
  });
}
