// Removing a member's entries, and erasing a member. Each asks first.

import { call, path } from "../lib/api.js";
import { counted, mention } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { partsKind, rankingName, segmentName } from "../lib/rankings.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @typedef {import("./dossier.js").Dossier} Dossier */

/** @typedef {{label: string, remove: () => Promise<string>}} Scope what to remove, and the call, which says how it went */

/** @type {(board: Board, person: Person, dossier: Dossier, segment?: string) => void} */
export function askToRemove(board, person, dossier, segment) {
  const narrowest = scopeOnScreen(board, person, dossier, segment);
  const scopes = [...(narrowest ? [narrowest] : []), ...widerScopes(board, person, segment)];
  /** @type {import("../ui/forms.js").Option[]} */
  const choices = scopes.map(({ label }, index) => [String(index), label]);
  // More than is on screen is never deleted unless it was chosen.
  const mustChoose = !narrowest && hasOtherPeriods(board);
  const scope = select({ name: "scope", required: true }, mustChoose ? [["", "Choose…"], ...choices] : choices);
  ask({
    title: `Remove ${mention(person)}?`,
    text: "Their score is deleted for good. A new one lists them again.",
    fields: field("Remove from", scope, whyNotOnePeriod(board, dossier.period)),
    verb: "Remove",
    dangerous: true,
    async action() {
      toast(await scopes[Number(scope.value)].remove());
      refresh();
    },
  });
}

/** @param {Board} board */
function hasOtherPeriods(board) {
  return board.periods.join() !== "all";
}

/** @type {(board: Board, period?: Period) => string | undefined} */
function whyNotOnePeriod(board, period) {
  if (!period) return undefined;
  const source = partsKind(board, period.id);
  if (source)
    return `${periodName(period.id)} is worked out from its ${source}s. To take one back, open that ${source}.`;
  if (board.rollup) return "One day cannot be deleted on a board that sums its days. It can be corrected or voided.";
  return undefined;
}

/**
 * The period on screen alone, if a member can be taken out of it.
 * @type {(board: Board, person: Person, dossier: Dossier, segment?: string) => Scope | undefined}
 */
function scopeOnScreen(board, person, { period, placings }, segment) {
  if (!period || !hasOtherPeriods(board) || partsKind(board, period.id)) return undefined;
  const reach = !segment && (board.segments?.length || board.leagues) ? ", with its segments" : " only";
  const label = rankingName(board, { period, segment }) + reach;
  if (!board.rollup) return { label, remove: () => remove(board, person, { period: period.id, segment }) };

  // A day of 0 adds nothing to the sums. Where lower is better, it would win the day instead.
  const days = placings.filter((each) => each.period.id === period.id && (!segment || each.segment === segment));
  if (board.order === "asc" || days.length === 0) return undefined;
  return { label: `${label}: set it to 0`, remove: () => setToZero(board, person, days) };
}

/** @type {(board: Board, person: Person, segment?: string) => Scope[]} */
function widerScopes(board, person, segment) {
  const reach = hasOtherPeriods(board) ? ", in every period" : "";
  const everything = { label: `The whole board${reach}`, remove: () => remove(board, person, {}) };
  if (!segment) return [everything];
  const label = segmentName(board, segment) + (reach || " only");
  return [{ label, remove: () => remove(board, person, { segment }) }, everything];
}

/** @type {(board: Board, person: Person, query: View) => Promise<string>} */
async function remove(board, person, query) {
  const { removed } = await call("DELETE", path`v1/boards/${board.id}/entries/${person.member}`, { query });
  return removed > 0
    ? `${mention(person)} is removed from ${counted(removed, "ranking")}.`
    : `${mention(person)} has no entry there to remove.`;
}

/** @type {(board: Board, person: Person, days: import("./dossier.js").DatedPlacing[]) => Promise<string>} */
async function setToZero(board, person, days) {
  const tiebreaks = board.tiebreaks && Object.fromEntries(board.tiebreaks.map(({ name }) => [name, 0]));
  for (const { period, segment } of days) {
    const options = { query: { period: period.id, segment }, body: { score: 0, tiebreaks } };
    await call("PUT", path`v1/boards/${board.id}/entries/${person.member}`, options);
  }
  return `${mention(person)} has 0 in ${rankingName(board, days[0])}. Their other days stay.`;
}

/**
 * @param {Board} board
 * @param {Person} person
 * @param {boolean} [unknown] nothing has been found under this id
 */
export function askToErase(board, person, unknown) {
  ask({
    title: unknown ? `Erase the id ${mention(person)} anyway?` : `Erase ${mention(person)} everywhere?`,
    text: unknown
      ? "Nothing was found under this id, so check its spelling. Erasing also reaches what the console may have missed: past entries on other boards, likes given, and places in others' lists of friends."
      : "Their entries on all boards, their profile, likes and friends are deleted for good. Bans stay.",
    verb: "Erase everywhere",
    dangerous: true,
    async action() {
      await call("DELETE", path`v1/members/${person.member}`);
      toast(
        unknown
          ? `Nothing is stored under the id ${mention(person)}. It may never have been used.`
          : `${mention(person)} is erased.`,
      );
      go(links.ranking(board.id));
    },
  });
}
