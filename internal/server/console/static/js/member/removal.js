// Removing a member's entries, and erasing a member. Each asks first.

import { call, path } from "../lib/api.js";
import { counted, mention } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { isWindow } from "../lib/periods.js";
import { rankingName, segmentName } from "../lib/rankings.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @type {(board: Board, person: Person, period: Period | undefined, segment?: string) => void} */
export function askToRemove(board, person, period, segment) {
  const scopes = removalScopes(board, period, segment);
  const scope = select(
    { name: "scope" },
    scopes.map(({ label }, index) => [String(index), label]),
  );
  ask({
    title: `Remove ${mention(person)}?`,
    text: "Their score is deleted for good. A new one lists them again.",
    fields: field("Remove from", scope),
    verb: "Remove",
    dangerous: true,
    async action() {
      const { query } = scopes[scope.selectedIndex];
      const { removed } = await call("DELETE", path`v1/boards/${board.id}/entries/${person.member}`, { query });
      toast(
        removed > 0
          ? `${mention(person)} is removed from ${counted(removed, "ranking")}.`
          : `${mention(person)} has no entry there to remove.`,
      );
      refresh();
    },
  });
}

/**
 * What a member can be removed from, the narrowest first.
 * @type {(board: Board, period: Period | undefined, segment?: string) => {label: string, query: View}[]}
 */
function removalScopes(board, period, segment) {
  const scopes = [];
  const hasOtherPeriods = board.periods.join() !== "all";
  // A window, and the sums of a rollup board, would not add up with one period taken out.
  if (period && hasOtherPeriods && !board.rollup && !isWindow(period.id)) {
    const reach = !segment && (board.segments?.length || board.leagues) ? ", with its segments" : " only";
    scopes.push({ label: rankingName(board, { period, segment }) + reach, query: { period: period.id, segment } });
  }
  if (segment) {
    scopes.push({
      label: segmentName(board, segment) + (hasOtherPeriods ? ", in every period" : " only"),
      query: { segment },
    });
  }
  return [...scopes, { label: "Every ranking of this board", query: {} }];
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
      ? "Nothing was found under this id, so check its spelling. Erasing also reaches what the console cannot look for: past entries on other boards, likes given, and places in others' lists of friends."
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
