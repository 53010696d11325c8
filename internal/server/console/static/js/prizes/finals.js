import { absentOn, call, get, path } from "../lib/api.js";
import { readBoard, watchRules } from "../lib/boards.js";
import { h } from "../lib/dom.js";
import { capitalized, counted, formatCount, formatDuration, formatInstant } from "../lib/format.js";
import { go, links, refresh, refreshIfIdle } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { segmentName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { nameplate } from "../ui/avatar.js";
import { tierBadge } from "../ui/badges.js";
import { boardHeader } from "../ui/board-header.js";
import { ask } from "../ui/dialog.js";
import { select } from "../ui/forms.js";
import { scoreDigits } from "../ui/numbers.js";
import { pagedList } from "../ui/paged-list.js";
import { emptyState } from "../ui/states.js";
import { periodPicker, periodsWithEntries } from "./periods.js";

const pageSize = 50;

/** @typedef {Entry & {claimed_at?: string, league?: {segment: string, outcome: string}}} Final */

/**
 * @typedef {object} Finals
 * @property {string} made_at
 * @property {number} total
 * @property {number} [matched]
 * @property {{name: string, count: number}[]} [tiers]
 * @property {Final[]} entries
 * @property {string} [next_cursor]
 */

/** @param {Visit} visit */
export async function finalsScreen({ params, query, signal }) {
  const board = await readBoard(params.board, signal);
  watchRules(board, signal, refreshIfIdle);
  const header = boardHeader(board, "Finals");
  const closed = (await periodsWithEntries(board, signal)).filter((period) => period.closed).map(({ id }) => id);
  const period = query.get("period") ?? closed[0];
  if (!period) {
    const advice = "Finals are a copy of a closed period's ranking, from which prizes are paid.";
    return [header, h("div", { class: "card" }, emptyState("No period has closed", advice))];
  }

  const tier = query.get("tier") ?? "";
  const route = path`v1/boards/${board.id}/finals/${period}`;
  /** @type {(cursor?: string) => Promise<Finals>} */
  const read = (cursor) => get(route, { tier, include: "profile", limit: pageSize, cursor }, signal);
  const first = await read().catch(absentOn("finals_not_found"));
  const picker = periodPicker(closed, period, (chosen) => links.finals(board.id, { period: chosen }));
  if (!first) return [header, h("div", { class: "toolbar" }, picker), notMade(board, period, route)];

  const list = h("ul", { class: "list prizes" });
  const more = await pagedList(list, async (cursor) => {
    const page = cursor ? await read(cursor) : first;
    return { items: page.entries.map((final) => finalRow(board, period, final)), cursor: page.next_cursor };
  });
  const about = `${counted(first.matched ?? first.total, "entry", "entries")}, as of ${formatInstant(first.made_at)}`;
  const tiers = tierPicker(first, tier, (chosen) => links.finals(board.id, { period, tier: chosen }));
  return [
    header,
    h("div", { class: "toolbar" }, picker, tiers, h("span", { class: "count", role: "status" }, about)),
    h("div", { class: "card" }, first.entries.length > 0 ? list : emptyState("Nobody is here", "")),
    more,
  ];
}

/** @type {(finals: Finals, chosen: string, link: (tier: string) => string) => Child} */
function tierPicker({ tiers }, chosen, link) {
  if (!tiers) return null;
  /** @type {import("../ui/forms.js").Option[]} */
  const named = tiers.map(({ name, count }) => [name, `${name} (${formatCount(count)})`]);
  const picker = select({ id: "tier", "aria-label": "Tier" }, [["", "All tiers"], ...named], chosen);
  picker.addEventListener("change", () => go(link(picker.value)));
  return picker;
}

/** @type {(board: Board, period: string, final: Final) => HTMLElement} */
function finalRow(board, period, final) {
  const { league, claimed_at: claimed } = final;
  const claim = claimed ? `Claimed ${formatInstant(claimed)}` : "Not claimed";
  return h(
    "li",
    {},
    h(
      "div",
      { class: "person" },
      h("span", { class: "place" }, formatCount(final.rank)),
      h("a", { class: "who", href: links.member(board.id, final.member, { period }) }, nameplate(final)),
    ),
    league && h("small", {}, `${capitalized(league.outcome)} · ${segmentName(board, league.segment)}`),
    final.tier && tierBadge(board, final.tier),
    h("strong", {}, scoreDigits(final.score, board)),
    h("small", { class: claimed ? "claim made" : "claim" }, claim),
  );
}

/** @type {(board: Board, period: string, route: string) => HTMLElement} */
function notMade(board, period, route) {
  const when = board.finals_after ? `They are made ${formatDuration(board.finals_after)} after a period closes. ` : "";
  const askToMake = () =>
    ask({
      title: `Make the finals of ${periodName(period)}?`,
      text: "They are made once. No later ban, void or correction changes them, so deal with cheats first.",
      verb: "Make finals",
      dangerous: true,
      action: () => call("PUT", route).then(refresh),
    });
  const make = h("button", { id: "make-finals", class: "primary", onclick: askToMake }, "Make finals");
  const advice = `${when}Until then, moderation still changes the ranking.`;
  return h("div", { class: "card" }, emptyState("No finals yet", advice, may.write && make));
}
