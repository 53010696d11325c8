// What an operator can do about a member. Each action asks first.

import { call, pages, path } from "../lib/api.js";
import { boardTitle, counted, displayName } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @typedef {{member: string, profile?: Profile}} Person */

/** @type {(board: Board, member: string, signal: AbortSignal) => Promise<boolean>} */
export async function isBanned(board, member, signal) {
  for await (const { members } of pages(path`v1/boards/${board.id}/bans`, {}, signal)) {
    if (members.includes(member)) return true;
  }
  return false;
}

/** @type {(board: Board, person: Person) => void} */
export function askToBan(board, person) {
  ask({
    title: `Ban ${displayName(person)}?`,
    text: `They leave every ranking of ${boardTitle(board)}. Their scores go on being kept, and you can lift the ban.`,
    verb: "Ban",
    dangerous: true,
    async action() {
      await call("PUT", path`v1/boards/${board.id}/bans/${person.member}`);
      toast(`${displayName(person)} is banned.`);
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person) => void} */
export function askToUnban(board, person) {
  ask({
    title: `Lift the ban on ${displayName(person)}?`,
    text: "They compete again, with the scores that were kept.",
    verb: "Lift ban",
    async action() {
      await call("DELETE", path`v1/boards/${board.id}/bans/${person.member}`);
      toast(`${displayName(person)} competes again.`);
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person, period: Period | undefined, segment?: string) => void} */
export function askToRemove(board, person, period, segment) {
  /** @type {{label: string, query: View}[]} */
  const scopes = [];
  // The sums of a rollup board would not add up with one period taken out.
  if (period && !board.rollup && (segment || board.periods.join() !== "all")) {
    scopes.push({
      label: `${periodName(period.id)}${segment ? ` · ${segment}` : ""} only`,
      query: { period: period.id, segment },
    });
  }
  scopes.push({ label: "Every ranking of this board", query: {} });
  const scope = select(
    { name: "scope" },
    scopes.map(({ label }, index) => [String(index), label]),
  );
  ask({
    title: `Remove ${displayName(person)}?`,
    text: "Their score is deleted for good. A new one lists them again.",
    fields: field("Remove from", scope),
    verb: "Remove",
    dangerous: true,
    async action() {
      const { query } = scopes[scope.selectedIndex];
      const { removed } = await call("DELETE", path`v1/boards/${board.id}/entries/${person.member}`, { query });
      toast(`${displayName(person)} is removed from ${counted(removed, "ranking")}.`);
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person) => void} */
export function askToErase(board, person) {
  ask({
    title: `Erase ${displayName(person)} everywhere?`,
    text: "Their entries on all boards, their profile, likes and friends are deleted for good. Bans stay.",
    verb: "Erase everywhere",
    dangerous: true,
    async action() {
      await call("DELETE", path`v1/members/${person.member}`);
      toast(`${displayName(person)} is erased.`);
      go(links.ranking(board.id));
    },
  });
}
