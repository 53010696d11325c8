// Banning a member, and lifting a ban. Each asks first.

import { call, get, path } from "../lib/api.js";
import { boardTitle, formatCount, formatScore, isolate, mention } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { rankingName } from "../lib/rankings.js";
import { ask, consequences } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { readPeriod } from "./dossier.js";

/** @typedef {{here: boolean, everywhere: boolean}} Bans which of the two bans a member is under */

/** More would not be read by whoever is asked. */
const mostContests = 8;

/**
 * @param {Board} board
 * @param {Person} person
 * @param {boolean} [unknown] nobody has this id yet
 */
export function askToBan(board, person, unknown) {
  const reach = select({ name: "reach" }, [
    ["here", `${isolate(boardTitle(board))} only`],
    ["everywhere", "Every board, later ones too"],
  ]);
  ask({
    title: unknown ? `Ban the unused id ${mention(person)}?` : `Ban ${mention(person)}?`,
    text: unknown
      ? "Nobody has this id, so no ranking changes. It keeps out whoever uses exactly this id later."
      : "They leave every ranking. Their scores go on being kept, and you can lift the ban.",
    fields: field("Ban from", reach),
    verb: "Ban",
    dangerous: true,
    async action() {
      const everywhere = reach.value === "everywhere";
      await call("PUT", banRoute(board, person, everywhere));
      const banned = `${mention(person)} is banned from ${everywhere ? "every board" : "this board"}.`;
      toast(unknown ? `The unused id ${banned} Nobody left a ranking.` : banned);
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person, bans: Bans) => Promise<void>} */
export async function askToUnban(board, person, { here, everywhere }) {
  const contests = await contestsForRoom(board, person).catch((error) => [
    `What it would cost could not be read. ${explain(error)}`,
  ]);
  const risks = [
    ...contests,
    board.capacity &&
      `Each ranking keeps only its best ${formatCount(board.capacity)}. Wherever one is full, past ones too, the worst entry is deleted for good.`,
    everywhere &&
      "On any other board with a capacity, a full ranking loses its worst entry for good, which may be theirs.",
  ].filter((risk) => typeof risk === "string");
  const reach = select({ name: "reach" }, [
    ["both", "Both bans"],
    ["everywhere", "Only the ban from every board"],
    ["here", "Only the ban from this board"],
  ]);
  ask({
    title: `Lift the ban on ${mention(person)}?`,
    text: `They compete again${everywhere ? " on every board that has no ban of its own" : ""}, with the scores that were kept.`,
    fields: [consequences(risks), here && everywhere && field("Lift", reach)],
    verb: "Lift ban",
    dangerous: contests.length > 0,
    async action() {
      if (here && reach.value !== "everywhere") await call("DELETE", banRoute(board, person, false));
      if (everywhere && reach.value !== "here") await call("DELETE", banRoute(board, person, true));
      toast(
        reach.value === "both"
          ? `The ban on ${mention(person)} is lifted.`
          : `One ban on ${mention(person)} is lifted. The other stays.`,
      );
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person, everywhere: boolean) => string} */
function banRoute(board, { member }, everywhere) {
  return everywhere ? path`v1/bans/${member}` : path`v1/boards/${board.id}/bans/${member}`;
}

/**
 * Says, for each running ranking that is full, whose entry would be deleted if a banned member came back.
 * @type {(board: Board, person: Person) => Promise<string[]>}
 */
async function contestsForRoom(board, person) {
  const { capacity } = board;
  if (!capacity) return [];
  const periods = await Promise.all(board.periods.map((kind) => readPeriod(board, person.member, kind)));
  const full = periods.flatMap(({ placings }) => placings).filter(({ total }) => total >= capacity);
  const contests = full.slice(0, mostContests).map(async (placing) => {
    const query = { period: placing.period.id, segment: placing.segment, from: "bottom", limit: 1, include: "profile" };
    /** @type {Page} */
    const {
      entries: [last],
    } = await get(path`v1/boards/${board.id}/entries`, query);
    const [theirs, lasts] = [placing, last].map(({ score }) => formatScore(score, board));
    const lead = (Number(placing.score) - Number(last.score)) * (board.order === "desc" ? 1 : -1);
    const where = `${rankingName(board, placing)} is full`;
    if (lead < 0) return `${where}: their ${theirs} does not make it in, and is deleted.`;
    if (lead > 0) return `${where}: they push out ${mention(last)}, whose ${lasts} is deleted.`;
    return `${where}: they tie with ${mention(last)} for the last place, and one of the two entries is deleted.`;
  });
  return Promise.all(contests);
}
