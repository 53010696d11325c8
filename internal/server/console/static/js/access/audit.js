// The audit: as a screen, and as a card on a member's page.

import { get } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { capitalized, formatInstant } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { may, mustOversee } from "../lib/rights.js";
import { card, pageHeader } from "../ui/cards.js";
import { actionForm, field, input } from "../ui/forms.js";
import { pagedList } from "../ui/paged-list.js";
import { emptyState } from "../ui/states.js";

/** @typedef {{at: string, by: string, action: string, board?: string, member?: string, detail?: string}} AuditItem */

const pageSize = 50;
const itemsOnACard = 5;

/** @param {Visit} visit */
export async function auditScreen({ query, signal }) {
  mustOversee("The audit");
  const filter = { board: query.get("board") ?? "", member: query.get("member") ?? "" };
  const list = h("ul", { class: "list audit" });
  const more = await pagedList(list, async (cursor) => {
    const reply = await get("v1/audit", { ...filter, limit: pageSize, cursor }, signal);
    return { items: reply.audit.map((/** @type {AuditItem} */ item) => auditRow(item)), cursor: reply.next_cursor };
  });
  const none = emptyState(
    "Nothing is listed",
    "Bans, corrections, deletions and changes to rules and keys appear here.",
  );
  return [
    pageHeader("Audit", "Who did what, in the last 90 days."),
    filterForm(filter),
    h("div", { class: "card" }, list.childElementCount > 0 ? list : none),
    more,
  ];
}

/** @param {{board: string, member: string}} filter */
function filterForm(filter) {
  const board = input({ id: "audit-board", name: "board", value: filter.board });
  const member = input({ id: "audit-member", name: "member", value: filter.member });
  const form = actionForm(
    async () => go(links.audit({ board: board.value.trim(), member: member.value })),
    [field("Board's id", board), field("Member's id", member)],
    h("button", { type: "submit" }, "Filter"),
  );
  form.className = "audit-filter";
  return form;
}

/**
 * The newest actions on a member, on any board.
 * @param {import("../member/screen.js").Subject} subject
 */
export function auditCard({ person: { member }, signal }) {
  const list = h("ul", { class: "list audit" });
  const element = card("Audit", h("a", { class: "link", href: links.audit({ member }) }, "See all"), list);
  element.hidden = true;
  const draw = whenChanged((/** @type {AuditItem[]} */ items) => {
    element.hidden = items.length === 0;
    fill(
      list,
      items.map((item) => auditRow(item)),
    );
  });
  const update = async () => draw((await get("v1/audit", { member, limit: itemsOnACard }, signal)).audit);
  return { element, update: may.oversee ? update : undefined };
}

/** @param {AuditItem} item */
function auditRow({ at, by, action, board, member, detail }) {
  const memberLink = member && (board ? links.member(board, member) : links.audit({ member }));
  const what = [
    h("strong", {}, capitalized(action.replaceAll("_", " "))),
    member && [" ", h("a", { class: "link", href: memberLink }, h("bdi", {}, member))],
    board && [member ? " on " : " ", h("a", { class: "link", href: links.audit({ board }) }, board)],
  ];
  return h(
    "li",
    {},
    h("div", {}, what, detail && h("small", {}, h("bdi", {}, detail))),
    h("div", { class: "when" }, h("bdi", {}, by), h("small", {}, formatInstant(at, "medium"))),
  );
}
