import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { displayName, formatCount, formatInstant, formatScore } from "../lib/format.js";
import { avatar } from "./avatar.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Look
 * @property {string} label what the table lists, for screen readers
 * @property {(member: string) => string} [link] where a name leads
 * @property {string} [highlight] a member whose row stands out
 * @property {boolean} [compact] only ranks, names and scores
 */

/** How long the arrow that tells of a change of rank stays. */
const cueTime = 5000;

/**
 * One member's row. It lives as long as they are listed, so that it can move and keep the focus.
 * @param {Board} board
 * @param {string} member
 * @param {Look} look
 */
export function rankingRow(board, member, { link, highlight, compact }) {
  const place = h("span", { class: "place" });
  const cue = h("span", { class: "cue", "aria-hidden": "true" });
  const who = link ? h("a", { class: "who", href: link(member) }) : h("span", { class: "who" });
  const bar = h("span", { class: "bar" });
  const gap = h("span");
  const likes = h("span");
  const likesCell = h("td", { class: "likes" }, icon("heart"), likes);
  const tiebreaks = (board.tiebreaks ?? []).map((column) => ({ column, cell: h("td", { class: "tiebreak" }) }));
  const score = h("td", { class: "score" });
  const element = h(
    "tr",
    { "data-member": member, "aria-current": member === highlight && "true" },
    h("td", { class: "rank" }, place),
    h("th", { class: "member", scope: "row" }, h("div", {}, who, cue)),
    !compact && [h("td", { class: "lead" }, bar, gap), likesCell, tiebreaks.map(({ cell }) => cell)],
    score,
  );

  const showProfile = whenChanged((/** @type {Profile | undefined} */ profile) => {
    const name = displayName({ member, profile });
    const id = link && !compact && name !== member && h("bdi", { class: "id" }, member);
    fill(who, avatar({ member, profile }), h("bdi", { class: "name" }, name), id);
  });

  /** @type {Entry | undefined} */
  let shown;
  let cueTimer = 0;

  /** @param {number} climb places gained; negative if lost */
  function showCue(climb) {
    cue.dataset.direction = climb > 0 ? "up" : "down";
    cue.textContent = formatCount(Math.abs(climb));
    clearTimeout(cueTimer);
    cueTimer = setTimeout(() => delete cue.dataset.direction, cueTime);
  }

  return {
    element,
    /**
     * @param {Entry} entry
     * @param {Entry} first the best entry in the table
     * @returns {boolean} whether the row is new, or holds a new score
     */
    show(entry, first) {
      element.dataset.rank = String(entry.rank);
      setText(place, formatCount(entry.rank));
      showProfile(entry.profile);
      setText(score, formatScore(entry.score, board));
      score.title = formatInstant(entry.at);
      setText(likes, formatCount(entry.likes ?? 0));
      likesCell.classList.toggle("none", !entry.likes);
      for (const { column, cell } of tiebreaks) setText(cell, formatScore(entry.tiebreaks?.[column.name] ?? 0, column));
      bar.style.setProperty("--share", String(share(board, entry, first)));
      setText(gap, timeBehind(board, entry, first));

      if (shown && shown.rank !== entry.rank) showCue(shown.rank - entry.rank);
      // Every decaying score sinks all the time, so it is the time of the entry that tells of news.
      const news = shown?.at !== entry.at;
      shown = entry;
      return news;
    },
  };
}

/** @type {(board: Board, entry: Entry, first: Entry) => number} */
function share(board, entry, first) {
  const comparable = board.order === "desc" && board.format !== "time" && Number(entry.score) > 0;
  return comparable ? Number(entry.score) / Number(first.score) : 0;
}

/** @type {(board: Board, entry: Entry, first: Entry) => string} */
function timeBehind(board, entry, first) {
  const seconds = Number(entry.score) - Number(first.score);
  if (board.format !== "time" || first.rank !== 1 || seconds <= 0) return "";
  const rounded = Number(seconds.toFixed(board.decimals ?? 3));
  return `+${formatScore(rounded, { ...board, format: seconds < 60 ? "number" : "time" })}`;
}
