import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { displayName, formatCount, formatInstant, formatScore } from "../lib/format.js";
import { avatar, nameplate } from "./avatar.js";
import { arrow, tierBadge, zoneNames } from "./badges.js";
import { icon } from "./icons.js";
import { digits } from "./numbers.js";

/**
 * @typedef {object} Look
 * @property {string} label what the table lists, for screen readers
 * @property {(member: string) => string} [link] where a name leads
 * @property {string} [highlight] a member whose row stands out
 * @property {boolean} [compact] only ranks, names and scores
 * @property {string} [by] the rows are the teams of this segment name
 * @property {boolean} [compared] entries have their previous ranks, which the arrows show in place of live moves
 */

/** How long the arrow that tells of a live change of rank stays. */
const cueTime = 5000;

/**
 * One member's row. It lives as long as they are listed, so that it can move and keep the focus.
 * @param {Board} board
 * @param {string} member
 * @param {Look} look
 * @param {import("./ranking-columns.js").ExtraColumn[]} columns
 */
export function rankingRow(board, member, { link, highlight, compact, compared }, columns) {
  const place = h("span", { class: "place" });
  const zone = h("span", { class: "unseen" });
  const who = link ? h("a", { class: "who", href: link(member) }) : h("span", { class: "who" });
  const [tier, move] = [h("span", { class: "slot" }), h("span", { class: "slot" })];
  const details = h("small", { class: "details" });
  const [bar, gap] = [h("span", { class: "bar" }), h("span")];
  const likes = h("span");
  const likesCell = h("td", { class: "likes" }, icon("heart"), likes);
  const extras = columns.map((column) => ({ column, cell: h("td", { class: "extra" }) }));
  const score = h("span");
  const element = h(
    "tr",
    { "data-member": member, "aria-current": member === highlight && "true" },
    h("td", { class: "rank" }, place, zone),
    h("th", { class: "member", scope: "row" }, h("div", {}, who, tier, move), details),
    !compact && [h("td", { class: "lead" }, bar, gap), likesCell, extras.map(({ cell }) => cell)],
    h("td", { class: "score" }, score),
  );

  const showProfile = whenChanged((/** @type {Profile | undefined} */ profile) => {
    const person = { member, profile };
    fill(
      who,
      link && !compact ? nameplate(person) : [avatar(person), h("bdi", { class: "name" }, displayName(person))],
    );
  });
  const showScore = whenChanged((/** @type {string} */ text) => fill(score, digits(text)));
  const showDetails = whenChanged((/** @type {string} */ text) => fill(details, text && digits(text)));
  const showTier = whenChanged((/** @type {string | undefined} */ name) => fill(tier, name && tierBadge(board, name)));

  /** @type {Entry | undefined} */
  let shown;
  let cueTimer = 0;

  /** @param {number} climb */
  function showLiveMove(climb) {
    fill(move, arrow(climb));
    clearTimeout(cueTimer);
    cueTimer = setTimeout(() => fill(move), cueTime);
  }

  return {
    element,
    /**
     * @param {Entry} entry
     * @param {Entry[]} entries all that the table lists, best first
     * @returns {boolean} whether the row is new, or holds a new score
     */
    show(entry, entries) {
      element.dataset.rank = String(entry.rank);
      element.dataset.zone = entry.zone ?? "";
      setText(place, formatCount(entry.rank));
      setText(zone, entry.zone ? zoneNames[entry.zone] : "");
      showProfile(shownProfile(entry));
      showTier(entry.tier);
      showScore(formatScore(entry.score, board));
      score.title = entry.at ? formatInstant(entry.at) : "";
      setText(likes, formatCount(entry.likes ?? 0));
      likesCell.classList.toggle("none", !entry.likes);
      for (const { column, cell } of extras) {
        setText(cell, column.text(entry));
        cell.classList.toggle("dropped", Boolean(column.isDropped?.(entry)));
      }
      const filled = columns.filter((column) => column.text(entry));
      showDetails(filled.map((column) => `${column.short ?? column.name}\u00a0${column.text(entry)}`).join(" · "));
      bar.style.setProperty("--share", String(share(board, entry, entries[0])));
      setText(gap, timeBehind(board, entry, entries[0]));

      if (compared) fill(move, comparison(board, entry, entries));
      else if (shown && shown.rank !== entry.rank) showLiveMove(shown.rank - entry.rank);
      // Every decaying score sinks all the time, so it is the time of the entry that tells of news.
      const news = shown?.at !== entry.at;
      shown = entry;
      return news;
    },
  };
}

/** @type {(board: Board, entry: Entry, entries: Entry[]) => Child} */
function comparison(board, { rank, previous }, entries) {
  // If nobody has a previous rank, there is nothing to be new to.
  if (!previous) return entries.some((other) => other.previous) && h("span", { class: "cue new" }, "new");
  const title = `Was ${formatCount(previous.rank)}, with ${formatScore(previous.score, board)}`;
  return previous.rank !== rank && arrow(previous.rank - rank, title);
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

/**
 * An import puts a name in an entry's data where the profile is somebody else's, so that profile's picture is not shown.
 * @type {(entry: Entry) => Profile | undefined}
 */
function shownProfile({ data, profile }) {
  const name = data && "name" in data && data.name;
  return typeof name === "string" && name && name !== profile?.name ? { name } : profile;
}
