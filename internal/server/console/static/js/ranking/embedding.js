// Writes the HTML that frames a ranking in another site.

import { largestPage, path, root, search } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go, links } from "../lib/links.js";
import { styleOf } from "../lib/matches.js";
import { hasEnded } from "../lib/periods.js";
import { asViewed, groupOf } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { extraColumns } from "../ui/ranking-columns.js";

/** @typedef {import("./place.js").Place} Place */

const usualRows = 10;

/** The frame's width, and the heights of the embedded page's parts at that width, in pixels. See embed.css. */
const pixels = { width: 480, headerAndFooter: 170, legend: 40, row: 46, stackedRow: 62, least: 360 };

/** With more than these, the further columns go under the names. */
const columnsThatFit = 2;

/** @type {(place: Place, shown: () => Page) => HTMLElement} */
export function embedButton(place, shown) {
  const onclick = () => (place.board.access.read === "public" ? offer(place, shown()) : decline(place.board));
  return h("button", { id: "embed", onclick }, icon("screen"), "Embed");
}

/** @type {(place: Place, page: Page) => void} */
function offer(place, page) {
  const { board, view, tier, compare } = place;
  const isGroup = groupOf(board, view.segment) !== undefined;
  const value = rowsToExpect(place, page);
  const rows = input({ name: "rows", type: "number", min: 1, max: largestPage, required: true, value });
  const code = h("textarea", { readonly: true, rows: 4 });

  function address() {
    const limit = !isGroup && rows.value; // without a limit, a group is shown whole
    return new URL(path`embed/${board.id}` + search({ ...view, tier, compare, limit }), root).href;
  }

  function write() {
    if (!rows.validity.valid) return;
    const size = `width="${pixels.width}" height="${frameHeight(place, rows.valueAsNumber)}"`;
    code.value = `<iframe src="${address().replaceAll("&", "&amp;")}" title="Leaderboard" ${size}></iframe>`;
  }

  rows.addEventListener("input", write);
  code.addEventListener("focus", () => code.select());
  write();
  ask({
    title: "Embed this ranking",
    text: "A live, read-only page, for a frame or a wall screen.",
    fields: [!isGroup && field("Rows", rows), field("HTML", code, "Its query also takes theme=dark.")],
    verb: "Open the page",
    action: async () => open(address(), "_blank", "noopener"),
  });
}

/** @param {Board} board */
function decline(board) {
  ask({
    title: "Only a public board can be embedded",
    text: `In its rules, ${may.administer ? "" : "an admin must "}set Reading to “Anyone”.`,
    verb: "Open the rules",
    action: async () => go(links.rules(board.id)),
  });
}

/**
 * A ranking that has ended needs only the rows that it has. One that runs needs room to grow.
 * @type {(place: Place, page: Page) => number}
 */
function rowsToExpect({ board, view }, page) {
  const listed = Math.max(1, page.matched ?? page.total);
  const seats = groupOf(board, view.segment) && board.leagues?.size;
  if (hasEnded(page.period)) return seats ? listed : Math.min(listed, usualRows);
  return seats ? Math.max(listed, seats) : usualRows;
}

/** @type {(place: Place, rows: number) => number} */
function frameHeight({ board, view, compare }, rows) {
  const mayGrow = styleOf(board) === "series" && !view.by; // by a column for each race
  const isStacked = mayGrow || extraColumns(asViewed(board, view), view.by, []).length > columnsThatFit;
  const hasLegend = view.by || compare || groupOf(board, view.segment);
  const table = rows * (isStacked ? pixels.stackedRow : pixels.row);
  return Math.max(pixels.least, pixels.headerAndFooter + table + (hasLegend ? pixels.legend : 0));
}
