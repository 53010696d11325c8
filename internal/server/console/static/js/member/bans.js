// Banning a member, and lifting a ban. Each asks first.

import { call, get, path } from "../lib/api.js";
import { boardTitle, formatCount, formatScore, isolate, mention } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { readLatest } from "../lib/members.js";
import { periodName } from "../lib/periods.js";
import { rankingName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { lead } from "../lib/scores.js";
import { ask, consequences } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { termsFields } from "./ban-terms.js";
import { readPeriod } from "./dossier.js";

/** @typedef {{here?: BanTerms, everywhere?: BanTerms}} Bans which of the two bans a member is under */

/** More would not be read by whoever is asked. */
const mostContests = 8;

/**
 * @param {Board} board
 * @param {Person} person
 * @param {boolean} [unknown] nothing has been found under this id
 */
export function askToBan(board, person, unknown) {
  const reach = select({ name: "reach" }, [
    ["here", `${isolate(boardTitle(board))} only`],
    ["everywhere", "Every board, later ones too"],
  ]);
  const terms = termsFields();
  ask({
    title: unknown ? `Ban the id ${mention(person)} anyway?` : `Ban ${mention(person)}?`,
    text: unknown
      ? "Nothing was found under this id, so check its spelling. The ban hides whoever has exactly this id, now or later."
      : "They leave every ranking. Their scores go on being kept, and you can lift the ban.",
    fields: [may.share && field("Ban from", reach), terms.fields],
    verb: "Ban",
    dangerous: true,
    async action() {
      const everywhere = reach.value === "everywhere";
      await call("PUT", banRoute(board, person, everywhere), { body: terms.read() });
      const banned = `${mention(person)} is banned from ${everywhere ? "every board" : "this board"}.`;
      toast(unknown ? `The id ${banned} Nobody left a ranking here.` : banned);
      refresh();
    },
  });
}

/**
 * Adds a ban from every board to one from this board.
 * @type {(board: Board, person: Person, bans?: Bans) => void}
 */
export function askToWidenBan(board, person, bans) {
  const terms = termsFields(bans?.here?.reason);
  ask({
    title: `Ban ${mention(person)} from every board?`,
    text: "They leave every ranking of every board, later ones too. Their scores go on being kept, and you can lift the ban.",
    fields: terms.fields,
    verb: "Ban everywhere",
    dangerous: true,
    async action() {
      await call("PUT", banRoute(board, person, true), { body: terms.read() });
      toast(`${mention(person)} is banned from every board.`);
      refresh();
    },
  });
}

/** @type {(board: Board, person: Person, bans: Bans) => Promise<void>} */
export async function askToUnban(board, person, { here, everywhere }) {
  const [returns, contests] = await Promise.all([returningScores(board, person), contestsForRoom(board, person)]).catch(
    (error) => [[], [`What it would change could not be read. ${explain(error)}`]],
  );
  const risks = [
    ...returns,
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
    text: `They compete again${everywhere ? " on every board that has no ban of its own" : ""}, with the scores that were kept, in past periods too.`,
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
 * Says where a banned member's newest hidden score of each kind of period would stand.
 * @type {(board: Board, person: Person) => Promise<string[]>}
 */
async function returningScores(board, person) {
  const sentences = (await readLatest(board, person.member)).map(async ({ period, score }) => {
    const { rank } = await get(path`v1/boards/${board.id}/rank`, { period: period.id, score: String(score) });
    if (rank > (board.capacity ?? Infinity)) return [];
    return `${periodName(period.id)}: their ${formatScore(score, board)} comes back, at rank ${formatCount(rank)}.`;
  });
  return (await Promise.all(sentences)).flat();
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
    const ahead = lead(board, placing.score, last.score);
    const where = `${rankingName(board, placing)} is full`;
    if (ahead < 0) return `${where}: their ${theirs} does not make it in, and is deleted.`;
    if (ahead > 0) return `${where}: they push out ${mention(last)}, whose ${lasts} is deleted.`;
    return `${where}: they tie with ${mention(last)} for the last place, and one of the two entries is deleted.`;
  });
  return Promise.all(contests);
}
