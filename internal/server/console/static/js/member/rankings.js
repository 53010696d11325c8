import { fill, h, whenChanged } from "../lib/dom.js";
import { formatCount } from "../lib/format.js";
import { links } from "../lib/links.js";
import { derivation, rankingName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { card } from "../ui/cards.js";
import { scoreDigits } from "../ui/numbers.js";
import { askForCorrection } from "./correction.js";
import { isSameRanking } from "./dossier.js";

/** @typedef {import("./dossier.js").DatedPlacing} DatedPlacing */
/** @typedef {import("./dossier.js").Dossier} Dossier */

/**
 * Lists a member's rankings, each with a button that corrects it.
 * @param {import("./screen.js").Subject} subject
 */
export function rankingsCard({ board, person }) {
  const body = h("div", { class: "scrolling" });
  const element = card("Their rankings", null, body);

  /** @type {(placing: DatedPlacing, dossier: Dossier) => HTMLElement} */
  function item(placing, { shown }) {
    const { period, segment, rank, total, score } = placing;
    const name = rankingName(board, placing);
    const source = derivation(board, period.id, segment);
    const correct = () => askForCorrection(board, person, placing);
    return h(
      "li",
      { "aria-current": shown && isSameRanking(placing, shown) && "true" },
      h(
        "div",
        {},
        h("a", { href: links.member(board.id, person.member, { period: period.id, segment }) }, name),
        h(
          "small",
          {},
          rank ? `Rank ${formatCount(rank)} of ${formatCount(total)}` : "Hidden",
          source && ` · from ${source}`,
        ),
      ),
      h("strong", {}, scoreDigits(score, board)),
      may.moderate &&
        !board.matches &&
        h(
          "button",
          { "aria-label": `Correct ${name}`, class: source && "invisible", disabled: source !== "", onclick: correct },
          "Correct",
        ),
    );
  }

  const show = whenChanged((/** @type {Dossier} */ dossier) => {
    const { placings, cut } = dossier;
    element.hidden = placings.length === 0;
    const more = cut && h("p", { class: "notice" }, "They are in more segments. Choose one above to see it.");
    fill(
      body,
      h(
        "ul",
        { class: "list placings" },
        placings.map((placing) => item(placing, dossier)),
      ),
      more,
    );
  });
  return { element, show };
}
