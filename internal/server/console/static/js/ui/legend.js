import { h } from "../lib/dom.js";
import { formatCount } from "../lib/format.js";
import { comparisonName, groupOf } from "../lib/rankings.js";

/**
 * Says what the colours and arrows of a ranking mean, and how a team scores.
 * @param {Board} board
 * @param {View} view
 * @param {string} [compare]
 */
export function legend(board, { segment, by }, compare) {
  const items = [
    ...zones(board, segment),
    by && h("span", {}, teamScoring(board, by)),
    compare && h("span", {}, `Arrows: ${lowered(comparisonName(board, compare))}`),
  ];
  return items.some(Boolean) && h("p", { class: "legend" }, items);
}

/** @type {(board: Board, segment?: string) => Child[]} */
function zones(board, segment) {
  const { divisions = [], size = 0 } = board.leagues ?? {};
  const index = divisions.findIndex(({ name }) => name === groupOf(board, segment)?.division);
  if (index < 0) return [];
  const { promote = 0, demote = 0 } = divisions[index];
  return [
    promote > 0 && h("span", { class: "zone promote" }, `${ranks(1, promote)} up to ${divisions[index + 1].name}`),
    demote > 0 &&
      promote < size &&
      h(
        "span",
        { class: "zone demote" },
        `${ranks(Math.max(promote, size - demote) + 1, size)} down to ${divisions[index - 1].name}`,
      ),
  ];
}

/** @type {(board: Board, by: string) => string} */
function teamScoring(board, by) {
  const { score, best, min_members: fewest = 1 } = board.teams?.[by] ?? {};
  const scoring = `A team has the ${score} of its ${best ? `best ${best}` : "members"}`;
  return fewest > 1 ? `${scoring}, and needs ${formatCount(fewest)} members` : scoring;
}

/** @type {(from: number, to: number) => string} */
function ranks(from, to) {
  return from === to ? `Rank ${formatCount(from)} moves` : `Ranks ${formatCount(from)}–${formatCount(to)} move`;
}

/** @param {string} text */
function lowered(text) {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
