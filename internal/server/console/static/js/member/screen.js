import { auditCard } from "../access/audit.js";
import { absentOn } from "../lib/api.js";
import { readBoard, watchRules } from "../lib/boards.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { links, refreshIfIdle } from "../lib/links.js";
import { hasTraces, readProfile } from "../lib/members.js";
import { whyNoPeriod } from "../lib/periods.js";
import { rankingName, viewOf } from "../lib/rankings.js";
import { repeat } from "../lib/timing.js";
import { icon } from "../ui/icons.js";
import { emptyState, liveBadge } from "../ui/states.js";
import { viewPicker } from "../ui/view-picker.js";
import { dataCard, friendsCard, neighboursCard, standingTiles } from "./cards.js";
import { readDossier } from "./dossier.js";
import { memberHeader } from "./header.js";
import { historyCard } from "./history.js";
import { leagueCard } from "./league.js";
import { logCard } from "./log.js";
import { matchesCard, ratingCard } from "./matches.js";
import { rankingsCard } from "./rankings.js";
import { strangerScreen } from "./stranger.js";

/**
 * @typedef {object} Subject
 * @property {Board} board
 * @property {Person} person
 * @property {View} view
 * @property {AbortSignal} signal
 */

/** @typedef {import("./dossier.js").Dossier} Dossier */

/**
 * @typedef {object} Card
 * @property {HTMLElement} element
 * @property {() => Promise<void>} [update] reads what it shows, again and again
 * @property {(dossier: Dossier) => void} [show] for one that shows a part of the dossier
 */

/** @type {((subject: Subject) => Card)[][]} The cards, row by row. One that has nothing to show hides itself. */
const layout = [
  [ratingCard],
  [rankingsCard, neighboursCard],
  [matchesCard],
  [logCard],
  [historyCard],
  [leagueCard, friendsCard],
  [auditCard],
];

/** @param {Visit} visit */
export async function memberScreen({ params: { board: id, member }, query, signal }) {
  const { period, segment } = viewOf(query);
  const view = { period, segment };
  const [board, profile] = await Promise.all([readBoard(id, signal), readProfile(member, signal)]);
  const subject = { board, person: { member, profile }, view, signal };
  const back = h("a", { class: "back", href: links.ranking(id, view) }, icon("back"), h("bdi", {}, boardTitle(board)));
  const rows = layout.map((row) => row.map((make) => make(subject)));
  const cards = rows.flat();

  async function load() {
    const updates = cards.map((card) => card.update?.().catch(absentOn("period_not_found")));
    const [dossier] = await Promise.all([readDossier(subject), ...updates]);
    return dossier;
  }
  const [picker, first] = await Promise.all([
    viewPicker(board, view, (other) => links.member(id, member, other), signal),
    load(),
  ]);
  const isKnown = profile || first.bans || first.shown || first.placings.length > 0;
  if (!isKnown && !(await hasTraces(board, member, signal))) return [back, await strangerScreen(subject)];

  const header = memberHeader(subject, first);
  const [overview, details] = [h("div"), h("div", { class: "halves" })];
  const showOverview = whenChanged((/** @type {Pick<Dossier, "shown" | "period">} */ { shown, period }) =>
    fill(overview, shown ? standingTiles(board, shown) : h("div", { class: "card" }, absence(subject, period))),
  );
  const showDetails = whenChanged((/** @type {object | undefined} */ data) =>
    fill(details, dataCard("Data of this entry", data), dataCard("Data of the profile", profile?.data)),
  );
  const live = liveBadge();

  /** @param {Dossier} dossier */
  function show(dossier) {
    header.show(dossier);
    for (const card of cards) card.show?.(dossier);
    showOverview({ shown: dossier.shown, period: dossier.period });
    showDetails(dossier.shown?.data);
    live.set(true);
  }
  show(first);
  repeat(2000, signal, () => load().then(show, () => live.set(false)));
  watchRules(board, signal, refreshIfIdle);

  return [
    back,
    header.elements,
    h("div", { class: "toolbar" }, picker, live.element),
    overview,
    rows.map((row) => h("div", { class: "halves" }, ...row.map(({ element }) => element))),
    details,
  ];
}

/** @type {(subject: Subject, period?: Period) => Child} */
function absence({ board, view }, period) {
  if (!period) return emptyState(...whyNoPeriod(board, view.period));
  return emptyState(
    "Not in this ranking",
    `They have no entry in ${rankingName(board, { period, segment: view.segment })}.`,
  );
}
