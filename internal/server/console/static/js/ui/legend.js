import { fill, h, whenChanged } from "../lib/dom.js";
import { formatCount } from "../lib/format.js";
import { hasEnded } from "../lib/periods.js";
import { comparisonName, groupOf } from "../lib/rankings.js";

/** @typedef {{zone: string, text: string}} ZoneKey */

/**
 * Says what the colours and arrows of a ranking mean, and how a team scores.
 * @param {Board} board
 * @param {View} view
 * @param {string} [compare]
 */
export function legend(board, { by }, compare) {
  const notes = [by && teamScoring(board, by), compare && `Arrows: ${lowered(comparisonName(board, compare))}`];
  const element = h("p", { class: "legend" });
  const draw = whenChanged((/** @type {ZoneKey[]} */ keys) => {
    fill(
      element,
      keys.map(({ zone, text }) => h("span", { class: `zone ${zone}` }, text)),
      notes.map((note) => note && h("span", {}, note)),
    );
    element.hidden = element.childElementCount === 0;
  });
  return { element, show: (/** @type {Page} */ page) => draw(zoneKeys(board, page)) };
}

/**
 * Goes by the zones that the entries have. The board's present terms may not be those that the group played under.
 * @type {(board: Board, page: Page) => ZoneKey[]}
 */
function zoneKeys(board, { segment, period, entries }) {
  const divisions = board.leagues?.divisions ?? [];
  const index = divisions.findIndex(({ name }) => name === groupOf(board, segment)?.division);
  const moves = [
    { zone: "promote", way: "up", to: divisions[index + 1] },
    { zone: "demote", way: "down", to: divisions[index - 1] },
  ];
  return moves.flatMap(({ zone, way, to }) => {
    const ranks = entries.filter((entry) => entry.zone === zone).map(({ rank }) => rank);
    if (ranks.length === 0 || !to) return [];
    const [first, last] = [Math.min(...ranks), Math.max(...ranks)].map(formatCount);
    const [who, verb] = first === last ? [`Rank ${first}`, "moves"] : [`Ranks ${first}–${last}`, "move"];
    return [{ zone, text: `${who} ${hasEnded(period) ? "moved" : verb} ${way} to ${to.name}` }];
  });
}

/** @type {(board: Board, by: string) => string} */
function teamScoring(board, by) {
  const { score, best, min_members: fewest = 1 } = board.teams?.[by] ?? {};
  const scoring = `A team has the ${score} of its ${best ? `best ${best}` : "members"}`;
  return fewest > 1 ? `${scoring}, and needs ${formatCount(fewest)} members` : scoring;
}

/** @param {string} text */
function lowered(text) {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
