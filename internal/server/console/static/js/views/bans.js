import { readBoard, watchRules } from "../lib/boards.js";
import { fill, h, setText, whenChanged } from "../lib/dom.js";
import { counted, formatScore, searchable } from "../lib/format.js";
import { links, refreshIfIdle } from "../lib/links.js";
import { findByName, readBans, readProfile } from "../lib/members.js";
import { periodName } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { debounced, repeat } from "../lib/timing.js";
import { askToUnban } from "../member/bans.js";
import { readPeriod } from "../member/dossier.js";
import { nameplate } from "../ui/avatar.js";
import { boardHeader } from "../ui/board-header.js";
import { searchBox } from "../ui/forms.js";
import { emptyState, explain } from "../ui/states.js";

const pageSize = 20;

/** @typedef {{member: string} & import("../member/bans.js").Bans} Ban */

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
  /** @type {Map<string, HTMLElement>} rows outlive a redrawing, since each costs calls */
  const rows = new Map();

  const drawRows = whenChanged((/** @type {{bans: Ban[], searched: boolean}} */ { bans, searched }) => {
    const items = bans.map((ban) => {
      const key = JSON.stringify(ban);
      if (!rows.has(key)) rows.set(key, banRow(board, ban, signal));
      return rows.get(key);
    });
    const advice = "Ban a member from their page. They leave every ranking, while their scores go on being kept.";
    const none = searched ? emptyState("No banned member matches", "") : emptyState("Nobody is banned", advice);
    fill(body, items.length > 0 ? h("ul", { class: "list bans" }, items) : none);
  });

  function draw() {
    const { here, everywhere } = lists;
    const all = [...here, ...[...everywhere].filter((member) => !here.has(member))];
    const found = all.filter((member) => searchable(member).includes(filter.text) || filter.named.has(member));
    const bans = found
      .slice(0, wanted)
      .map((member) => ({ member, here: here.has(member), everywhere: everywhere.has(member) }));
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
 * A banned member, whose name and hidden score are filled in as they arrive.
 * @type {(board: Board, ban: Ban, signal: AbortSignal) => HTMLElement}
 */
function banRow(board, ban, signal) {
  /** @type {Person} */
  let person = { member: ban.member };
  const who = h("a", { class: "who", href: links.member(board.id, ban.member) }, nameplate(person));
  const hidden = h("div", { class: "hidden-score" });

  async function load() {
    const [profile, { placings }] = await Promise.all([
      readProfile(ban.member, signal),
      readPeriod(board, ban.member, board.periods[0], signal),
    ]);
    const entry = placings.find(({ segment }) => !segment);
    person = { member: ban.member, profile };
    fill(who, nameplate(person));
    fill(
      hidden,
      entry && h("strong", {}, formatScore(entry.score, board)),
      h("small", {}, entry ? periodName(entry.period.id) : "No current score"),
    );
  }
  load().catch((error) => fill(hidden, h("small", {}, explain(error))));

  const lift = h(
    "button",
    { "aria-label": `Lift the ban on ${ban.member}`, onclick: () => askToUnban(board, person, ban) },
    "Lift ban",
  );
  return h(
    "li",
    {},
    h("div", { class: "person" }, who, ban.everywhere && h("span", { class: "tag" }, "Every board")),
    hidden,
    may.write && lift,
  );
}
