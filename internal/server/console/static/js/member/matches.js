// A member's matches in the ranking on screen, and on a ladder the chart of their rating.

import { fill, h, whenChanged } from "../lib/dom.js";
import { formatChange, formatInstant, formatScore } from "../lib/format.js";
import { links } from "../lib/links.js";
import { card } from "../ui/cards.js";
import { lineChart } from "../ui/line-chart.js";

/**
 * A card that draws the matches of the member's entry, newest first, if there are any to draw.
 * @type {(title: string, aside: Child, draw: (matches: EntryMatch[]) => Child) => import("./screen.js").Card}
 */
function cardOfMatches(title, aside, draw) {
  const body = h("div");
  const element = card(title, aside, body);
  const show = whenChanged((/** @type {EntryMatch[]} */ matches) => {
    const content = matches.length > 0 && draw(matches);
    element.hidden = !content;
    fill(body, content);
  });
  return { element, show: ({ shown }) => show(shown?.matches ?? []) };
}

/** @param {import("./screen.js").Subject} subject */
export function ratingCard({ board }) {
  return cardOfMatches("Rating", "After each match", (matches) => {
    const played = matches.toReversed();
    const [{ previous_score: start, at: first, adjustment }] = played;
    const points = played.flatMap(({ score, at, change }) => {
      if (score === undefined) return [];
      return { score, caption: `${formatInstant(at)}: ${formatScore(score, board)} (${formatChange(change, board)})` };
    });
    if (points.length === 0) return undefined;
    if (start !== undefined && !adjustment)
      points.unshift({ score: start, caption: `Before: ${formatScore(start, board)}` });
    const ends = [formatInstant(first), formatInstant(matches[0].at)];
    return h("div", { class: "padded" }, lineChart(board, points, { label: "Rating after each match", ends }));
  });
}

/** @param {import("./screen.js").Subject} subject */
export function matchesCard({ board, person: { member } }) {
  const all = h("a", { class: "link", href: links.matches(board.id, member) }, "See them in full");
  /** @param {EntryMatch} match */
  const item = ({ id, at, place, adjustment, change, dropped }) => {
    const outcome = adjustment ? "Adjustment" : place ? `Place ${place}` : "Did not finish";
    return h(
      "li",
      {},
      h("div", {}, outcome, h("small", { class: "one-line" }, formatInstant(at), " · ", h("bdi", {}, id))),
      dropped && h("span", { class: "tag" }, "Dropped"),
      h("strong", {}, formatChange(change, board)),
    );
  };
  return cardOfMatches("Matches", all, (matches) => h("ul", { class: "list played scrolling" }, matches.map(item)));
}
