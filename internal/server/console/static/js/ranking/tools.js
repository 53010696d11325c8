// The controls above a ranking, beyond those that choose its period and segment.

import { call, get, largestPage, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { isWindow, kinds } from "../lib/periods.js";
import { comparisonName, groupOf, kindInView, rankingName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { askForBoardID } from "../ui/dialog.js";
import { select } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { hasMovement } from "./place.js";

/** @typedef {import("./place.js").Place} Place */

/** @param {Place} place */
export function teamSwitch({ board, view }) {
  const names = Object.keys(board.teams ?? {});
  /** @type {(label: string, by?: string) => Child} */
  const choice = (label, by) =>
    h(
      "a",
      {
        id: `by-${by ?? ""}`,
        href: links.ranking(board.id, { period: view.period, by }),
        "aria-current": by === view.by && "true",
      },
      label,
    );
  const teams = names.map((name) => choice(names.length > 1 ? `Teams by ${name}` : "Teams", name));
  return names.length > 0 && h("nav", { class: "segmented", "aria-label": "Who is ranked" }, choice("Members"), teams);
}

/**
 * Chooses what the arrows compare with.
 * @type {(place: Place, period: Period, signal: AbortSignal) => Promise<Child>}
 */
export async function comparisonPicker({ board, view, compare, link }, period, signal) {
  const offered = [hasMovement(board, view) && "start", await periodBefore(board, view, period, signal), compare];
  /** @type {import("../ui/forms.js").Option[]} */
  const choices = [...new Set(offered)].flatMap((each) => (each ? [[each, comparisonName(board, each)]] : []));
  const element = select({ id: "compare", "aria-label": "Arrows" }, [["none", "No comparison"], ...choices], compare);
  element.addEventListener("change", () => go(link({ compare: element.value })));
  return choices.length > 0 && element;
}

/**
 * The period before the one on screen. For a view that follows the clock, it does too.
 * @type {(board: Board, view: View, period: Period, signal: AbortSignal) => Promise<string | undefined>}
 */
async function periodBefore(board, view, { starts_at: start }, signal) {
  const kind = kindInView(board, view);
  if (!start || isWindow(kind) || board.keep?.[kind] === 0) return undefined;
  if (groupOf(board, view.segment)) return undefined; // the group of that name had other members then
  if ((view.period ?? kind) === kind && kinds[kind].previous) return `${kind}-1`;
  /** @type {{periods: Period[]}} */
  const { periods } = await get(path`v1/boards/${board.id}/periods`, { kind, limit: largestPage }, signal);
  return periods.find((other) => Date.parse(other.starts_at ?? "") < Date.parse(start))?.id;
}

/**
 * Offers to empty the ranking on screen, unless it is worked out from others.
 * @type {(place: Place, shown: () => Page) => Child}
 */
export function clearButton({ board, view }, shown) {
  const onclick = () => {
    const page = shown();
    const reach =
      !page.segment && (board.segments?.length || board.leagues) ? ", and those in this period's segments," : "";
    askForBoardID(board, {
      title: `Empty ${rankingName(board, page)}?`,
      text: `Its ${counted(page.total, "entry", "entries")}${reach} will be deleted for good. Other rankings stay, except for what they took from this one.`,
      verb: "Empty it",
      async action() {
        await call("POST", path`v1/boards/${board.id}/clear`, {
          body: { period: page.period.id, segment: page.segment },
        });
        toast(`${rankingName(board, page)} is empty.`);
      },
    });
  };
  const possible = may.administer && !view.by && !board.rollup && !isWindow(kindInView(board, view));
  return possible && h("button", { id: "clear", class: "quiet", onclick }, "Empty this ranking");
}
