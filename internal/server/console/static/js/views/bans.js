import { readBoard, watchRules } from "../lib/boards.js";
import { fill, h, isOnScreen, setText, whenChanged } from "../lib/dom.js";
import { counted, searchable } from "../lib/format.js";
import { links, refreshIfIdle } from "../lib/links.js";
import { findByName, readBans, readLatest, readProfile } from "../lib/members.js";
import { periodName } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { debounced, repeat } from "../lib/timing.js";
import { termsLines } from "../member/ban-terms.js";
import { askToUnban, askToWidenBan } from "../member/bans.js";
import { nameplate } from "../ui/avatar.js";
import { boardHeader } from "../ui/board-header.js";
import { searchBox } from "../ui/forms.js";
import { scoreDigits } from "../ui/numbers.js";
import { emptyState, explain } from "../ui/states.js";

const pageSize = 20;

/** @typedef {{member: string} & import("../member/bans.js").Bans} Ban */
/** @typedef {{element: HTMLElement, update: () => Promise<void>}} Row */

/** @param {Visit} visit */
export async function bansScreen({ params, signal }) {
  const board = await readBoard(params.board, signal);
  const { element: finder, box } = searchBox("find", "Find by name or id");
  const count = h("span", { class: "count", role: "status" });
  const body = h("div", { class: "card" });
  const more = h("button", { class: "more", onclick: showMore }, "Show more");

  let lists = await readBans(board, signal);
  let wanted = pageSize;
  let filter = { text: "", named: new Set() };
  /** @type {Map<string, Row>} those listed. They outlive a redrawing, since each costs calls */
  let rows = new Map();

  const drawRows = whenChanged((/** @type {{bans: Ban[], searched: boolean}} */ { bans, searched }) => {
    const keyed = bans.map((ban) => ({ ban, key: JSON.stringify(ban) }));
    rows = new Map(keyed.map(({ ban, key }) => [key, rows.get(key) ?? banRow(board, ban, signal)]));
    const items = [...rows.values()].map(({ element }) => element);
    const advice = "Ban a member from their page. They leave every ranking, while their scores go on being kept.";
    const none = searched ? emptyState("No banned member matches", "") : emptyState("Nobody is banned", advice);
    fill(body, items.length > 0 ? h("ul", { class: "list bans" }, items) : none);
  });

  function draw() {
    const { here, everywhere } = lists;
    const all = [...new Set([...here.keys(), ...everywhere.keys()])];
    const found = all.filter((member) => searchable(member).includes(filter.text) || filter.named.has(member));
    const bans = found
      .slice(0, wanted)
      .map((member) => ({ member, here: here.get(member), everywhere: everywhere.get(member) }));
    drawRows({ bans, searched: filter.text !== "" });
    setText(count, all.length > 0 ? counted(found.length, "banned member") : "");
    more.hidden = found.length <= wanted;
  }

  function showMore() {
    wanted += pageSize;
    draw();
  }

  /** @param {AbortSignal} latest */
  async function search(latest) {
    const text = box.value.trim();
    const named = text ? await findByName(text, latest) : [];
    filter = { text: searchable(text), named: new Set(named.map(({ member }) => member)) };
    draw();
  }

  async function reread() {
    await Promise.all([...rows.values()].map((row) => isOnScreen(row.element) && row.update()));
    lists = await readBans(board, signal);
    draw();
  }

  const fail = (/** @type {unknown} */ error) => setText(count, explain(error));
  box.addEventListener("input", debounced(150, signal, search, fail));
  repeat(3000, signal, () => reread().catch(fail));
  watchRules(board, signal, refreshIfIdle);
  draw();
  return [boardHeader(board, "Bans"), h("div", { class: "toolbar" }, count, finder), body, more];
}

/**
 * A banned member. Their name and hidden scores are filled in by `update`, since scores go on arriving.
 * @type {(board: Board, ban: Ban, signal: AbortSignal) => Row}
 */
function banRow(board, ban, signal) {
  /** @type {Person} */
  let person = { member: ban.member };
  const who = h("a", { class: "who", href: links.member(board.id, ban.member) }, nameplate(person));
  const hidden = h("div", { class: "hidden-scores" });

  const showName = whenChanged((/** @type {Profile | undefined} */ profile) => {
    person = { member: ban.member, profile };
    fill(who, nameplate(person));
  });
  const showScores = whenChanged((/** @type {PastEntry[] | string} */ latest) => {
    if (typeof latest === "string") return fill(hidden, h("small", {}, latest));
    const scores = latest.map(({ score, period }) =>
      h("div", {}, h("strong", {}, scoreDigits(score, board)), h("small", {}, periodName(period.id))),
    );
    return fill(hidden, scores);
  });

  async function update() {
    try {
      const [profile, latest] = await Promise.all([
        readProfile(ban.member, signal),
        readLatest(board, ban.member, signal),
      ]);
      showName(profile);
      showScores(latest.length > 0 ? latest : "No score on this board");
    } catch (error) {
      showScores(explain(error));
    }
  }
  update();

  const widen = h(
    "button",
    {
      "aria-label": `Ban everywhere: ${ban.member}`,
      class: "widen",
      onclick: () => askToWidenBan(board, person, ban),
    },
    "Ban everywhere",
  );
  const lift = h(
    "button",
    { "aria-label": `Lift the ban on ${ban.member}`, class: "lift", onclick: () => askToUnban(board, person, ban) },
    "Lift ban",
  );
  const element = h(
    "li",
    {},
    h("div", { class: "person" }, who, ban.everywhere && h("span", { class: "tag" }, "Every board")),
    hidden,
    may.moderate && h("div", { class: "actions" }, may.share && !ban.everywhere && widen, lift),
    termsLines(ban),
  );
  return { element, update };
}
