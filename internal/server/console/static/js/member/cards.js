import { absentOn, get, path } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { counted, formatCount, formatInstant, formatScore } from "../lib/format.js";
import { links } from "../lib/links.js";
import { matchesToGo, scoreName } from "../lib/matches.js";
import { card } from "../ui/cards.js";
import { formatDeviation } from "../ui/match-columns.js";
import { digits } from "../ui/numbers.js";
import { rankingTable } from "../ui/ranking-table.js";

/** @typedef {import("./screen.js").Subject} Subject */

/** @type {(board: Board, placing: Placing) => HTMLElement} */
export function standingTiles(board, placing) {
  const { rank, total, score, at, likes, tier, top_percent: topPercent, tiebreaks, record, rating } = placing;
  /** @type {(label: string, value: string, note?: string) => Child} */
  const tile = (label, value, note) =>
    h("div", { class: "card" }, h("dt", {}, label), h("dd", {}, digits(value), note && h("small", {}, note)));
  const toGo = counted(matchesToGo(board, placing), "more match", "more matches");
  const unranked = placing.provisional ? tile("Rank", "Provisional", `for ${toGo}`) : tile("Rank", "Hidden");
  return h(
    "dl",
    { class: "tiles" },
    rank ? tile("Rank", formatCount(rank), `of ${formatCount(total)}`) : unranked,
    tile(scoreName(board), formatScore(score, board), formatInstant(at)),
    rating && tile("Deviation", `±${formatDeviation(rating)}`),
    record &&
      tile("Played", formatCount(record.played), `${record.won} won, ${record.drawn} drawn, ${record.lost} lost`),
    board.tiebreaks?.map((column) => tile(column.name, formatScore(tiebreaks?.[column.name] ?? 0, column), "tiebreak")),
    tier && tile("Tier", tier),
    topPercent !== undefined &&
      tile("In the top", `${Number(topPercent).toLocaleString("en-US", { maximumSignificantDigits: 2 })}%`),
    Boolean(rank) && tile("Likes", formatCount(likes ?? 0)),
  );
}

/** @param {Subject} subject */
export function neighboursCard(subject) {
  const { board, person, view, signal } = subject;
  const { element, table } = tableCard("Neighbours", subject);
  return {
    element,
    async update() {
      const query = { ...view, radius: 4, fill: true, include: "profile" };
      const route = path`v1/boards/${board.id}/entries/${person.member}/around`;
      const page = await get(route, query, signal).catch(absentOn("entry_not_found"));
      element.hidden = !page;
      if (page) table.show(page);
    },
  };
}

/** @param {Subject} subject */
export function friendsCard(subject) {
  const { board, person, view, signal } = subject;
  const { element, table, note } = tableCard("Among friends", subject);
  return {
    element,
    async update() {
      const route = path`v1/boards/${board.id}/entries/${person.member}/friends`;
      /** @type {Page} */
      const page = await get(route, { ...view, include: "profile" }, signal);
      const { me, entries, total } = page;
      const beyond = me && !entries.some(({ member }) => member === person.member) ? [me] : [];
      element.hidden = entries.every(({ member }) => member === person.member);
      table.show({ ...page, entries: [...entries, ...beyond] });
      setText(note, me ? `${formatCount(me.rank)} of ${formatCount(total)}` : "");
    },
  };
}

/** @type {(title: string, data?: object) => Child} */
export function dataCard(title, data) {
  return data && card(title, null, h("pre", { class: "padded" }, JSON.stringify(data, null, 2)));
}

/**
 * A card with a small ranking in which the member stands out. It is hidden until it has something to show.
 * @param {string} title
 * @param {Subject} subject
 */
export function tableCard(title, { board, person, view }) {
  const table = rankingTable(board, {
    label: title,
    compact: true,
    highlight: person.member,
    link: (other) => links.member(board.id, other, view),
  });
  const note = h("span");
  const scroller = h("div", { class: "scrolling" }, table.element);
  const element = card(title, note, scroller);
  element.hidden = true;
  // The member may be far down a long list. Their row is brought into view once the list has a size.
  const observer = new ResizeObserver(() => {
    const own = /** @type {HTMLElement | null} */ (scroller.querySelector("[aria-current]"));
    if (!own?.checkVisibility()) return;
    scroller.scrollTop = own.offsetTop + (own.offsetHeight - scroller.clientHeight) / 2;
    observer.disconnect();
  });
  observer.observe(scroller);
  return { element, table, note };
}
