import { absentOn, call, get, largestPage, path } from "../lib/api.js";
import { readBoard, watchRules } from "../lib/boards.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { counted, displayName, formatChange, formatInstant, isolate } from "../lib/format.js";
import { links, refresh, refreshIfIdle } from "../lib/links.js";
import { styleOf } from "../lib/matches.js";
import { may } from "../lib/rights.js";
import { repeat } from "../lib/timing.js";
import { boardHeader } from "../ui/board-header.js";
import { card } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { cursorPager } from "../ui/paged-list.js";
import { emptyState, liveBadge } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { askForMatch, enterButton } from "./dialog.js";

const pageSize = 20;
const sidesShown = 4;

/**
 * Lists a board's matches, or one member's, newest first.
 * @param {Visit} visit
 */
export async function matchesScreen({ params, query, signal }) {
  const board = await readBoard(params.board, signal);
  const member = query.get("member") ?? "";
  const [body, live, pager] = [h("div"), liveBadge(), cursorPager(update)];
  const draw = whenChanged((/** @type {{matches: StoredMatch[], people: Person[]}} */ { matches, people }) => {
    const items = matches.map((match) => matchItem(board, match, people));
    const none = emptyState("No matches yet", "Each one that is entered or imported is listed here.");
    fill(body, items.length > 0 ? h("ul", { class: "list results" }, items) : none);
  });

  async function update() {
    const cursor = pager.cursor();
    const reply = await get(path`v1/boards/${board.id}/matches`, { member, cursor, limit: pageSize }, signal);
    const people = await readPeople(board, reply.matches, signal);
    if (cursor !== pager.cursor()) return;
    draw({ matches: reply.matches, people });
    pager.show(reply.next_cursor);
    live.set(true);
  }
  await update();
  repeat(3000, signal, () => update().catch(() => live.set(false)));
  watchRules(board, signal, refreshIfIdle);

  const onclick = () => askForMatch(board, { adjust: [{}] }, refresh);
  const adjust = may.write && h("button", { id: "adjust", onclick }, "Adjust");
  const title = member ? `Matches of ${isolate(member)}` : "Newest first";
  return [
    boardHeader(board, "Matches", adjust, enterButton(board, {}, refresh)),
    card(title, live.element, body, pager.element),
  ];
}

/**
 * The profiles of those who are shown. One who is not in the current ranking goes by their id.
 * @type {(board: Board, matches: StoredMatch[], signal: AbortSignal) => Promise<Person[]>}
 */
async function readPeople(board, matches, signal) {
  const members = [...new Set(matches.flatMap(leadingSides).flatMap(membersOf))].slice(0, largestPage);
  if (members.length === 0) return [];
  const options = { query: { include: "profile" }, body: { members }, signal };
  /** @type {Page | undefined} */
  const page = await call("POST", path`v1/boards/${board.id}/lookup`, options).catch(absentOn("period_not_found"));
  return page?.entries.map(({ member, profile }) => ({ member, profile })) ?? [];
}

/**
 * The best few of a race. Two sides keep their order, since the first is at home.
 * @param {StoredMatch} match
 */
function leadingSides({ sides, adjust = [], results }) {
  if (!sides || sides.length === 2) return (sides ?? adjust).slice(0, sidesShown);
  const places = new Map(results.map(({ member, place }) => [member, place]));
  const placeOf = (/** @type {Side} */ side) => places.get(membersOf(side)[0]) || side.place || sides.length;
  return sides.toSorted((a, b) => placeOf(a) - placeOf(b)).slice(0, sidesShown);
}

/** @type {(board: Board, match: StoredMatch, people: Person[]) => HTMLElement} */
function matchItem(board, match, people) {
  const sides = match.sides ?? match.adjust ?? [];
  const lines = leadingSides(match).map((side) => {
    const change = match.results.find(({ member }) => member === membersOf(side)[0])?.change;
    return h(
      "div",
      { class: "side" },
      h("span", {}, namesOf(board, side, people)),
      h("strong", {}, resultOf(side)),
      h("small", {}, change !== undefined && formatChange(change, board)),
    );
  });
  const facts = [
    formatInstant(match.at),
    match.adjust && "adjustment",
    match.weight !== undefined && `weight ${match.weight}`,
    sides.length > sidesShown && counted(sides.length, "side"),
  ];
  /** @type {(verb: string, kind: string, onclick: () => void) => HTMLElement} */
  const button = (verb, kind, onclick) =>
    h("button", { class: kind, "aria-label": `${verb} ${match.id}`, onclick }, verb);
  return h(
    "li",
    { "data-match": match.id },
    h("div", {}, lines),
    h(
      "div",
      { class: "about" },
      h("code", { title: match.id }, match.id),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    may.write && button("Amend", "amend", () => askForMatch(board, match, refresh)),
    may.moderate && button("Delete", "danger", () => askToDelete(board, match)),
  );
}

/** @param {Side} side */
function membersOf({ member, members }) {
  return member ? [member] : (members ?? []);
}

/** @type {(board: Board, side: Side, people: Person[]) => Child} */
function namesOf(board, side, people) {
  const named = membersOf(side).map((member) => {
    const person = people.find((other) => other.member === member) ?? { member };
    return h("a", { href: links.member(board.id, member) }, h("bdi", {}, displayName(person)));
  });
  const erased = side.unnamed ? [h("em", {}, counted(side.unnamed, "erased member"))] : [];
  return [...named, ...erased].map((name, index) => [index > 0 && " + ", name]);
}

/** @param {Side} side */
function resultOf({ score, place }) {
  if (score !== undefined) return String(score);
  return place ? `#${place}` : "DNF";
}

/** @type {(board: Board, match: StoredMatch) => void} */
function askToDelete(board, { id }) {
  const effect = styleOf(board) === "ladder" ? "All later ratings are worked out again" : "Its points are taken back";
  ask({
    title: `Delete the match ${isolate(id)}?`,
    text: `${effect}, as if it had never been played.`,
    verb: "Delete match",
    dangerous: true,
    async action() {
      // It is gone already if the reply to an earlier try was lost.
      await call("DELETE", path`v1/boards/${board.id}/matches/${id}`).catch(absentOn("match_not_found"));
      toast("The match is deleted.");
      refresh();
    },
  });
}
