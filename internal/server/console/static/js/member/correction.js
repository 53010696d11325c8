// A member's rankings, and the correction of one of them.

import { absentOn, call, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { formatCount, formatScore, mention } from "../lib/format.js";
import { links, refresh } from "../lib/links.js";
import { kindOf } from "../lib/periods.js";
import { derivation, partsKind, rankingName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { card } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { scoreFields } from "../ui/score-fields.js";
import { toast } from "../ui/toast.js";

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
  function item(placing, { placings, shown }) {
    const { period, segment, rank, total, score } = placing;
    const name = rankingName(board, placing);
    const source = derivation(board, period.id, segment);
    const correct = () => askForCorrection(board, person, placing, placings);
    return h(
      "li",
      { "aria-current": shown && isSame(placing, shown) && "true" },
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
      h("strong", {}, formatScore(score, board)),
      may.write &&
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

/**
 * Sets a member's score in one ranking, even to a worse one.
 * @param {Board} board
 * @param {Person} person
 * @param {DatedPlacing} target
 * @param {DatedPlacing[]} placings shown beside it, since a wrong score has usually counted in several
 */
export function askForCorrection(board, person, target, placings) {
  const row = scoreFields(board, target);
  const name = rankingName(board, target);
  const others = placings.filter((placing) => !isSame(placing, target));
  const other = (/** @type {DatedPlacing} */ placing) => {
    const source = derivation(board, placing.period.id, placing.segment);
    const fate = h("small", {}, isPartOf(board, target, placing) ? `Follows from ${source}` : "Stays as it is");
    return h(
      "li",
      {},
      h("div", {}, rankingName(board, placing), fate),
      h("strong", {}, formatScore(placing.score, board)),
    );
  };
  ask({
    title: `Correct ${mention(person)}`,
    text: [
      `This replaces ${formatScore(target.score, board)} in `,
      h("strong", {}, name),
      ", and in no other ranking but those worked out from it.",
      board.log && others.length > 0 && " To take a submission out of them all, void it.",
    ],
    fields: [
      h("div", { class: "fields" }, row.elements),
      others.length > 0 &&
        h(
          "div",
          {},
          h("h3", {}, "Their other rankings"),
          h("ul", { class: "list others scrolling" }, others.map(other)),
        ),
    ],
    verb: "Correct score",
    async action() {
      const query = { period: target.period.id, segment: target.segment };
      const route = path`v1/boards/${board.id}/entries/${person.member}`;
      /** @type {Placing | undefined} */
      const entry = await call("PUT", route, { query, body: row.read() }).catch(absentOn("entry_not_found"));
      if (!entry) throw new Error(`They are no longer in ${name}, so there is nothing to correct.`);
      const { score, rank, total } = entry;
      const standing = rank ? `, and ranks ${formatCount(rank)} of ${formatCount(total)}` : "";
      toast(`${mention(person)} has ${formatScore(score, board)} in ${name}${standing}.`);
      refresh();
    },
  });
}

/**
 * Whether one ranking is among those that another is worked out from.
 * @type {(board: Board, part: DatedPlacing, whole: DatedPlacing) => boolean}
 */
function isPartOf(board, part, whole) {
  const inSegment = part.segment === whole.segment || (Boolean(board.total_of) && !whole.segment);
  if (part.period.id === whole.period.id) return inSegment;
  const start = Date.parse(part.period.starts_at ?? "");
  const { starts_at: from, ends_at: until } = whole.period;
  const startsInIt = !from || !until || (Date.parse(from) <= start && start < Date.parse(until));
  return inSegment && startsInIt && kindOf(part.period.id) === partsKind(board, whole.period.id);
}

/** @type {(a: DatedPlacing, b: DatedPlacing) => boolean} */
function isSame(a, b) {
  return a.period.id === b.period.id && a.segment === b.segment;
}
