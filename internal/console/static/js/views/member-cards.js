import { absentOn, get, path } from "../lib/api.js";
import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { formatCount, formatInstant, formatScore } from "../lib/format.js";
import { links } from "../lib/links.js";
import { kindOf, kinds } from "../lib/periods.js";
import { historyChart } from "../ui/history-chart.js";
import { rankingTable } from "../ui/ranking-table.js";

/** @typedef {{board: Board, member: string, view: View, signal: AbortSignal}} Subject */

/** @type {(board: Board, standing: Standing) => HTMLElement} */
export function standingTiles(board, { rank, total, score, at, likes = 0, top_percent: topPercent, tiebreaks }) {
  /** @type {(label: string, value: string, note?: string) => Child} */
  const tile = (label, value, note) =>
    h("div", { class: "card" }, h("dt", {}, label), h("dd", {}, value, note && h("small", {}, note)));
  return h(
    "dl",
    { class: "tiles" },
    tile("Rank", formatCount(rank), `of ${formatCount(total)}`),
    tile(board.format === "time" ? "Time" : "Score", formatScore(score, board), formatInstant(at)),
    board.tiebreaks?.map((column) => tile(column.name, formatScore(tiebreaks?.[column.name] ?? 0, column), "tiebreak")),
    topPercent !== undefined &&
      tile("In the top", `${Number(topPercent).toLocaleString("en-US", { maximumSignificantDigits: 2 })}%`),
    tile("Likes", formatCount(likes)),
  );
}

/** @param {Subject} subject */
export function neighboursCard(subject) {
  const { board, member, view, signal } = subject;
  const { element, table } = tableCard("Neighbours", subject);
  return {
    element,
    async update() {
      const query = { ...view, radius: 4, fill: true, include: "profile" };
      const page = await get(path`v1/boards/${board.id}/entries/${member}/around`, query, signal).catch(
        absentOn("entry_not_found"),
      );
      element.hidden = !page;
      if (page) table.show(page);
    },
  };
}

/** @param {Subject} subject */
export function friendsCard(subject) {
  const { board, member, view, signal } = subject;
  const { element, table, note } = tableCard("Among friends", subject);
  const alone = h("p", { class: "notice" }, "No friend of theirs is in this ranking");
  element.append(alone);
  return {
    element,
    async update() {
      /** @type {Page} */
      const page = await get(
        path`v1/boards/${board.id}/entries/${member}/friends`,
        { ...view, include: "profile" },
        signal,
      );
      const { me, entries, total } = page;
      const beyond = me && !entries.some((entry) => entry.member === member) ? [me] : [];
      alone.hidden = entries.some((entry) => entry.member !== member);
      table.element.hidden = !alone.hidden;
      element.hidden = total === 0;
      table.show({ ...page, entries: [...entries, ...beyond] });
      setText(note, me && alone.hidden ? `${formatCount(me.rank)} of ${formatCount(total)}` : "");
    },
  };
}

/**
 * The history in the kind of period on screen or, for all time, in the shortest of the board's.
 * @param {Subject} subject
 */
export function historyCard({ board, member, view, signal }) {
  const shown = kindOf(view.period ?? board.periods[0]);
  const kind =
    shown === "all" ? Object.keys(kinds).find((each) => each !== "all" && board.periods.includes(each)) : shown;
  const body = h("div", { class: "padded" });
  const header = h("header", {}, h("h2", {}, "History"), h("span", {}, `Score and rank by ${kind}`));
  const element = h("section", { class: "card", hidden: true }, header, body);
  const link = (/** @type {string} */ period) => links.member(board.id, member, { ...view, period });
  const draw = whenChanged((/** @type {PastEntry[]} */ history) => {
    element.hidden = history.length === 0;
    fill(body, history.length > 0 && historyChart(board, history, link));
  });
  return {
    element,
    async update() {
      if (!kind) return;
      const route = path`v1/boards/${board.id}/entries/${member}/history`;
      draw(
        (await get(route, { kind, segment: view.segment }, signal).catch(absentOn("entry_not_found")))?.history ?? [],
      );
    },
  };
}

/** @type {(title: string, data?: object) => Child} */
export function dataCard(title, data) {
  return (
    data &&
    h(
      "section",
      { class: "card" },
      h("header", {}, h("h2", {}, title)),
      h("pre", { class: "padded" }, JSON.stringify(data, null, 2)),
    )
  );
}

/**
 * @param {string} title
 * @param {Subject} subject
 */
function tableCard(title, { board, member, view }) {
  const table = rankingTable(board, {
    label: title,
    compact: true,
    highlight: member,
    link: (other) => links.member(board.id, other, view),
  });
  const note = h("span");
  const element = h(
    "section",
    { class: "card" },
    h("header", {}, h("h2", {}, title), note),
    h("div", { class: "scrolling" }, table.element),
  );
  return { element, table, note };
}
