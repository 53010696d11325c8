import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { counted, formatCount } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { hasEnded } from "../lib/periods.js";
import { asViewed, listingName, whyEmpty } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { wholeNumber } from "../lib/typed.js";
import { input } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { legend } from "../ui/legend.js";
import { rankingTable } from "../ui/ranking-table.js";
import { emptyState, explain, liveBadge } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { addressOfRank } from "./place.js";
import { askForScore } from "./submit.js";

/** @typedef {import("./place.js").Place} Place */

/**
 * One page of a ranking, with the controls that turn it.
 * @param {Place} place
 */
export function standingsCard(place) {
  const { board, view, page: number, pageSize, tier, compare } = place;
  const table = rankingTable(asViewed(board, view), {
    label: "Ranking",
    by: view.by,
    compared: Boolean(compare),
    highlight: place.mark,
    link: (member) =>
      view.by
        ? links.ranking(board.id, { period: view.period, segment: `${view.by}:${member}` })
        : links.member(board.id, member, view),
  });
  const live = liveBadge();
  const title = h("h2");
  const range = h("span");
  const turnTo = (/** @type {number} */ page) => () => go(place.link({ page: page > 1 && page }));
  const previous = h(
    "button",
    { id: "previous", "aria-label": "Previous page", disabled: number === 1, onclick: turnTo(number - 1) },
    icon("back"),
  );
  const next = h("button", { id: "next", "aria-label": "Next page", onclick: turnTo(number + 1) }, icon("forward"));
  const pager = h("footer", {}, range, h("div", { class: "actions" }, rankJump(place), previous, next));
  const key = legend(board, view, compare);
  const listing = h("div", {}, table.element, key.element);
  const empty = h("div");
  const explainEmptiness = whenChanged((/** @type {Page} */ page) => fill(empty, emptyRanking(place, page)));

  return {
    element: h("section", { class: "card standings" }, h("header", {}, title, live.element), listing, empty, pager),
    live,
    /** @param {Page} page */
    show(page) {
      const [from, to] = [(number - 1) * pageSize + 1, (number - 1) * pageSize + page.entries.length];
      const listed = page.matched ?? page.total;
      const all = view.by ? counted(listed, "team") : counted(listed, "entry", "entries");
      listing.hidden = pager.hidden = page.entries.length === 0;
      empty.hidden = page.entries.length > 0;
      if (!empty.hidden) explainEmptiness(page);
      table.show(page);
      key.show(page);
      setText(title, listingName(board, page, tier));
      setText(range, `${formatCount(from)}–${formatCount(to)} of ${all}`);
      next.disabled = to >= listed;
    },
  };
}

/** @param {Place} place */
function rankJump(place) {
  const rank = input({
    name: "rank",
    inputmode: "numeric",
    enterkeyhint: "go",
    dir: false,
    placeholder: "Go to rank",
    "aria-label": "Go to rank",
  });
  async function jump() {
    const wanted = wholeNumber(rank.value);
    if (typeof wanted !== "number" || wanted < 1) throw new Error("A rank is a whole number, from 1.");
    go(await addressOfRank(place, wanted));
  }
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    jump().catch((error) => toast(explain(error)));
  };
  return h("form", { class: "jump", onsubmit }, rank);
}

/** @type {(place: Place, page: Page) => Child} */
function emptyRanking({ board, view, page: number, tier, link }, page) {
  const top = h("a", { class: "button", href: link({ tier: undefined }) }, "Go to the top");
  if (number > 1) return emptyState("The ranking ends before this page", "", top);
  const reason = whyEmpty(board, page, tier);
  if (page.total > 0) return emptyState(...reason, top);
  if (view.segment) {
    const whole = links.ranking(board.id, { period: view.period });
    return emptyState(...reason, h("a", { class: "button", href: whole }, "See the whole board"));
  }
  if (!may.write || view.by || hasEnded(page.period)) return emptyState(...reason);
  return emptyState(
    ...reason,
    !board.matches && h("button", { onclick: () => askForScore(board, view) }, "Submit one by hand"),
    h("a", { class: "button", href: links.import(board.id) }, "Import a file"),
  );
}
