// Voiding submissions, and telling what the rankings hold afterwards.

import { call, path } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { counted, mention } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { readHistory } from "../lib/members.js";
import { endOf, includes, isWindow, startOf } from "../lib/periods.js";
import { rankingName } from "../lib/rankings.js";
import { ask, consequences } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { scoreDigits } from "../ui/numbers.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { isSameRanking, readPlacings } from "./dossier.js";

/** @typedef {import("./dossier.js").DatedPlacing} DatedPlacing */

/** Of each kind. More would not be read by whoever is told. */
const mostPeriods = 8;

/** A score that was sent with its member's own time zone may count in the day before or after the board's. */
const zoneSlack = 86_400_000;

/** @type {(board: Board, person: Person, item: LogItem) => void} */
export function askToVoid(board, person, item) {
  const reach = select({ name: "reach" }, [
    ["one", "Only this submission"],
    ["since", "This one and all that came after it"],
  ]);
  /** @type {Map<string, DatedPlacing[]>} by reach. Kept for a second try, since the first may have gone through. */
  const readings = new Map();
  ask({
    title: ["Void ", scoreDigits(item.score, board), ` by ${mention(person)}?`],
    text: "Each ranking that it counted in is worked out again without it. A later correction still stands, and a removed entry does not come back. A void cannot be taken back.",
    fields: field("Void", reach),
    verb: "Void",
    dangerous: true,
    async action() {
      const isAlone = reach.value === "one";
      const before = readings.get(reach.value) ?? (await readReached(board, person.member, item, isAlone));
      readings.set(reach.value, before);
      const body = isAlone ? { refs: [item.ref] } : { since: item.received_at };
      const { voided } = await call("POST", path`v1/boards/${board.id}/entries/${person.member}/void`, { body });
      const title =
        voided > 0
          ? `Voided ${counted(voided, "submission")}`
          : "Nothing more was voided: it already had been, or has left the log";
      await report(board, person, item, title, before).catch((error) => toast(`${title}. ${explain(error)}`));
    },
  });
}

/**
 * The member's rankings in the periods that a void may change.
 * @type {(board: Board, member: string, item: LogItem, isAlone: boolean) => Promise<DatedPlacing[]>}
 */
async function readReached(board, member, item, isAlone) {
  const at = Date.parse(item.at);
  const [from, until] = [at - zoneSlack, (isAlone ? at : serverNow()) + zoneSlack];
  const distance = (/** @type {Period} */ period) => Math.max(0, startOf(period) - at, at - endOf(period));
  const ofEachKind = board.periods.map(async (kind) => {
    if (isWindow(kind)) return [kind];
    const periods = (await readHistory(board, member, kind, from)).map(({ period }) => period);
    const near = periods.filter((period) => from < endOf(period) && startOf(period) <= until);
    return near
      .sort((a, b) => distance(a) - distance(b))
      .map(({ id }) => id)
      .slice(0, mostPeriods);
  });
  const named = item.period ? [item.period.id] : [];
  return readPlacings(board, member, [...named, ...(await Promise.all(ofEachKind)).flat()]);
}

/**
 * Lists the rankings that the void has changed, and those that the submission counted in and that it has not.
 * @type {(board: Board, person: Person, item: LogItem, title: string, before: DatedPlacing[]) => Promise<void>}
 */
async function report(board, person, item, title, before) {
  const periods = before.map(({ period }) => period.id);
  const after = await readPlacings(board, person.member, periods);
  const fates = before.map((was) => {
    const is = after.find((placing) => isSameRanking(placing, was));
    return { was, is, changed: String(is?.score) !== String(was.score) };
  });
  const listed = fates.filter(({ was, changed }) => changed || countedIn(item, was));
  const rows = listed.map(({ was, is, changed }) => {
    const note = h("small", {}, changed ? ["Was ", scoreDigits(was.score, board)] : "Unchanged");
    const score = h("strong", {}, is ? scoreDigits(is.score, board) : "No entry");
    return h("li", {}, h("div", {}, rankingName(board, was), note), score);
  });
  const unchanged = "Where a score is unchanged, a correction or another submission has set it. Void or correct that.";
  ask({
    title,
    text: rows.length > 0 ? `${mention(person)} now has:` : "They have no entry in the rankings that it counted in.",
    fields: [
      rows.length > 0 && h("ul", { class: "list others" }, rows),
      listed.some(({ changed }) => !changed) && consequences([unchanged]),
    ],
    verb: "Done",
    final: true,
    action: async () => refresh(),
  });
}

/** @type {(item: LogItem, placing: DatedPlacing) => boolean} */
function countedIn({ at, period: named, operator, segments = {} }, { period, segment }) {
  const sent = Object.entries(segments).flatMap(([name, values]) => [values].flat().map((value) => `${name}:${value}`));
  const isInPeriod = named ? named.id === period.id : includes(period, Date.parse(at));
  if (operator === "set") return isInPeriod && segment === sent[0];
  return isInPeriod && (!segment || segment.startsWith("league:") || sent.includes(segment));
}
