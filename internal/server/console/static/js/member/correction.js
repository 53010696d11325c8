// Correcting a member's score in one ranking, and in the others that hold it.

import { call, hasCode, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, editableScore, formatCount, formatScore, isolate, mention } from "../lib/format.js";
import { Digits } from "../lib/json.js";
import { refresh } from "../lib/links.js";
import { derivation, rankingName } from "../lib/rankings.js";
import { difference, shifted } from "../lib/scores.js";
import { typedScore } from "../lib/typed.js";
import { ask } from "../ui/dialog.js";
import { FieldError, input } from "../ui/forms.js";
import { scoreDigits } from "../ui/numbers.js";
import { readScore, scoreFields } from "../ui/score-fields.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { isSameRanking, readPlacings } from "./dossier.js";
import { addsUp, proposals, readSurroundings } from "./holders.js";

/** @typedef {import("./dossier.js").DatedPlacing} DatedPlacing */

/**
 * One ranking in the dialog.
 * @typedef {object} Line
 * @property {DatedPlacing} wrong its entry without this dialog's corrections
 * @property {DatedPlacing} held its entry as last seen. A correction is made only if that is still so
 * @property {HTMLInputElement} score the new one
 * @property {HTMLElement} shown where the held score is written
 */

/** @typedef {Line & {box: HTMLInputElement, element: HTMLElement}} OtherLine */

/**
 * Sets a member's score in one ranking, even to a worse one, and offers to do so in the others that hold it.
 * @type {(board: Board, person: Person, target: DatedPlacing) => Promise<void>}
 */
export async function askForCorrection(board, person, target) {
  const around = await readSurroundings(board, person.member, target).catch((error) => toast(explain(error)));
  if (!around || document.querySelector("dialog")) return;
  const isDerived = (/** @type {DatedPlacing} */ { period, segment }) => derivation(board, period.id, segment) !== "";
  const fields = scoreFields(board, target);
  const main = lineOf(board, target, fields.score);
  const others = around.others.filter((other) => !isDerived(other)).map((other, at) => otherLine(board, other, at));
  const followers = around.others.filter(isDerived).map((other) => followerItem(board, other));

  /** @type {Set<EventTarget | null>} the controls that the user has set, which proposals leave alone */
  const touched = new Set();
  const propose = () => {
    const wanted = typedScore(main.score.value, board);
    if (wanted === undefined) return;
    const surroundings = { others: others.map(({ wrong }) => wrong), history: around.history };
    proposals(board, main.wrong, wanted, surroundings).forEach(({ score, holds }, index) => {
      const line = others[index];
      if (!touched.has(line.score)) line.score.value = editableScore(score, board);
      if (!touched.has(line.box)) line.box.checked = holds;
    });
  };
  main.score.addEventListener("input", propose);
  propose();

  const items = [...others.map(({ element }) => element), ...followers];
  const list = h("ul", { class: "list others", oninput: (event) => touched.add(event.target) }, items);
  ask({
    title: `Correct ${mention(person)}`,
    text: ["They have ", main.shown, " in ", h("strong", {}, rankingName(board, target)), "."],
    fields: [
      h("div", { class: "fields" }, fields.elements),
      items.length > 0 && h("div", {}, h("h3", {}, "Correct these too"), list),
    ],
    verb: "Correct score",
    async action() {
      const { tiebreaks } = fields.read();
      const lines = [main, ...others.filter(({ box }) => box.checked)];
      const corrections = lines.map((line) => ({
        line,
        score: readScore(line.score, board),
        tiebreaks: hasSameTiebreaks(line.wrong, target) ? tiebreaks : undefined,
      }));
      for (const [done, { line, ...correction }] of corrections.entries()) {
        await correct(board, person, line, correction).catch(async (error) => {
          if (!hasCode(error, "precondition_failed")) throw partly(done, error);
          const news = await catchUp(board, person, line, [main, ...others]);
          propose();
          throw partly(done, new Error(news));
        });
      }
      toast(outcome(board, person, main.held, lines.length - 1));
      refresh();
    },
  });
}

/** @type {(board: Board, placing: DatedPlacing, score: HTMLInputElement) => Line} */
function lineOf(board, placing, score) {
  return { wrong: placing, held: placing, score, shown: h("strong", {}, scoreDigits(placing.score, board)) };
}

/** @type {(board: Board, placing: DatedPlacing, index: number) => OtherLine} */
function otherLine(board, placing, index) {
  const name = rankingName(board, placing);
  const line = lineOf(board, placing, input({ name: `others.${index}`, "aria-label": `New score in ${name}` }));
  const box = h("input", { type: "checkbox" });
  const team = teamOf(board, placing);
  const note = h("small", {}, "Has ", line.shown, team && `, for the team ${isolate(team)}`);
  const label = h("label", {}, box, h("div", {}, name, note));
  return { ...line, box, element: h("li", {}, label, h("div", { class: "field" }, line.score)) };
}

/** @type {(board: Board, placing: DatedPlacing) => HTMLElement} */
function followerItem(board, placing) {
  const source = derivation(board, placing.period.id, placing.segment);
  const name = h("div", {}, rankingName(board, placing), h("small", {}, `Follows from ${source}`));
  return h("li", {}, name, h("strong", {}, scoreDigits(placing.score, board)));
}

/** @type {(board: Board, placing: DatedPlacing) => string | undefined} */
function teamOf({ teams = {} }, { segment = "" }) {
  const [name] = segment.split(":");
  return Object.hasOwn(teams, name) ? segment.slice(name.length + 1) : undefined;
}

/** @type {(a: DatedPlacing, b: DatedPlacing) => boolean} */
function hasSameTiebreaks(a, b) {
  return JSON.stringify(a.tiebreaks) === JSON.stringify(b.tiebreaks);
}

/**
 * Corrects one ranking, unless its entry has changed since it was shown.
 * @type {(board: Board, person: Person, line: Line, correction: {score: string, tiebreaks?: object}) => Promise<void>}
 */
async function correct(board, { member }, line, correction) {
  const { period, segment, score } = line.held;
  const route = path`v1/boards/${board.id}/entries/${member}`;
  const query = { period: period.id, segment };
  const send = (/** @type {Score | string} */ expected) =>
    call("PUT", route, { query, body: { ...correction, if_score: String(expected) } });
  try {
    // An entry that has the new score already got it from a try whose reply was lost.
    const entry = await send(score).catch((error) => {
      if (!hasCode(error, "precondition_failed")) throw error;
      return send(correction.score);
    });
    hold(board, line, { ...entry, period, segment });
  } catch (error) {
    const gone = `They are no longer in ${rankingName(board, line.held)}, so there is nothing to correct.`;
    if (hasCode(error, "entry_not_found")) throw new Error(gone);
    throw hasCode(error, "invalid") && error.field === "score" ? new FieldError(line.score.name, error.message) : error;
  }
}

/** @type {(board: Board, line: Line, entry: DatedPlacing) => void} */
function hold(board, line, entry) {
  line.held = entry;
  fill(line.shown, scoreDigits(entry.score, board));
}

/**
 * Brings every line up to date after one was found changed, and says what happened to that one. Points that have
 * arrived are added to the new scores. A score that has fallen was corrected elsewhere, and is not taken off again.
 * @type {(board: Board, person: Person, changed: Line, lines: Line[]) => Promise<string>}
 */
async function catchUp(board, person, changed, lines) {
  const before = changed.held.score;
  const gained = (/** @type {Score} */ from, /** @type {Score} */ to) =>
    addsUp(board) && difference(board, to, from) > 0;
  const periods = lines.map(({ held }) => held.period.id);
  const placings = await readPlacings(board, person.member, periods);
  for (const line of lines) {
    const now = placings.find((placing) => isSameRanking(placing, line.held));
    if (!now || difference(board, now.score, line.held.score) === 0) continue;
    if (gained(line.held.score, now.score)) addArrival(board, line, now);
    else line.wrong = now;
    hold(board, line, now);
  }
  const after = changed.held.score;
  const change = `went from ${formatScore(before, board)} to ${formatScore(after, board)}`;
  const advice = gained(before, after) ? "The new scores now include that. Check them" : "Check the new scores";
  return `Meanwhile their score in ${rankingName(board, changed.held)} ${change}. ${advice}, and press again.`;
}

/** @type {(board: Board, line: Line, now: DatedPlacing) => void} */
function addArrival(board, line, now) {
  const move = { from: line.held.score, to: now.score };
  const typed = typedScore(line.score.value, board);
  if (typed !== undefined) line.score.value = editableScore(shifted(board, typed, move), board);
  line.wrong = { ...now, score: new Digits(shifted(board, line.wrong.score, move)) };
}

/**
 * Adds to a failure how many rankings had been corrected before it.
 * @type {(done: number, error: unknown) => unknown}
 */
function partly(done, error) {
  if (done > 0 && error instanceof Error) {
    error.message = `${explain(error)} So far ${counted(done, "ranking is", "rankings are")} corrected.`;
  }
  return error;
}

/** @type {(board: Board, person: Person, entry: DatedPlacing, others: number) => string} */
function outcome(board, person, entry, others) {
  const standing = entry.rank ? `, and ranks ${formatCount(entry.rank)} of ${formatCount(entry.total)}` : "";
  const more = others > 0 ? ` Also corrected: ${counted(others, "other ranking")}.` : "";
  return `${mention(person)} has ${formatScore(entry.score, board)} in ${rankingName(board, entry)}${standing}.${more}`;
}
