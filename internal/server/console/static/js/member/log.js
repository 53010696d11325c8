// A member's submissions, and their undoing.

import { absentOn, call, get, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { counted, formatDuration, formatInstant, formatScore, isolate, mention } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { segmentName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { card } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { cursorPager } from "../ui/paged-list.js";
import { toast } from "../ui/toast.js";

const pageSize = 10;

/** @type {Record<string, string>} */
const operatorNotes = { set: "A correction", latest: "Set the total", sum: "Added to the total" };

/** @param {import("./screen.js").Subject} subject */
export function logCard({ board, person, signal }) {
  const list = h("ul", { class: "list log" });
  const pager = cursorPager(update);
  const element = card(
    "Submissions",
    board.log && `Can be voided for ${formatDuration(board.log)}`,
    list,
    pager.element,
  );
  element.hidden = true;

  const item = (/** @type {LogItem} */ entry) =>
    h(
      "li",
      { class: entry.voided && "voided" },
      h("div", {}, formatInstant(entry.received_at, "medium"), h("small", {}, particulars(board, entry))),
      h("strong", {}, formatScore(entry.score, board)),
      entry.voided
        ? h("span", { class: "tag" }, "Voided")
        : may.write && h("button", { class: "danger", onclick: () => askToVoid(board, person, entry) }, "Void"),
    );
  const draw = whenChanged((/** @type {LogItem[]} */ log) => fill(list, log.map(item)));

  async function update() {
    if (!board.log) return;
    const cursor = pager.cursor();
    const route = path`v1/boards/${board.id}/entries/${person.member}/log`;
    const reply = await get(route, { limit: pageSize, cursor }, signal).catch(absentOn("entry_not_found"));
    if (cursor !== pager.cursor()) return;
    element.hidden = !cursor && !reply?.log.length;
    draw(reply?.log ?? []);
    pager.show(reply?.next_cursor);
  }
  return { element, update };
}

/** @type {(board: Board, item: LogItem) => string} */
function particulars(board, { received_at: arrival, at, operator, period, tiebreaks = {}, segments = {}, id }) {
  const isDatedOtherwise = Math.abs(Date.parse(at) - Date.parse(arrival)) > 60_000;
  const parts = [
    operator && (operatorNotes[operator] ?? `As ${operator}`),
    period && periodName(period.id),
    isDatedOtherwise && `dated ${formatInstant(at)}`,
    ...Object.entries(segments).flatMap(([name, values]) =>
      [values].flat().map((value) => segmentName(board, `${name}:${value}`)),
    ),
    ...Object.entries(tiebreaks).map(([name, value]) => `${name} ${value}`),
    id && `id ${isolate(id)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(board: Board, person: Person, item: LogItem) => void} */
function askToVoid(board, person, item) {
  const reach = select({ name: "reach" }, [
    ["one", "Only this submission"],
    ["since", "This one and all that came after it"],
  ]);
  ask({
    title: `Void ${formatScore(item.score, board)} by ${mention(person)}?`,
    text: "Each ranking that it counted in is left as if it had never been sent. A void cannot be taken back.",
    fields: field("Void", reach),
    verb: "Void",
    dangerous: true,
    async action() {
      const body = reach.value === "one" ? { refs: [item.ref] } : { since: item.received_at };
      const { voided } = await call("POST", path`v1/boards/${board.id}/entries/${person.member}/void`, { body });
      toast(
        voided > 0
          ? `Voided ${counted(voided, "submission")}.`
          : "Nothing more was voided: it already had been, or has left the log.",
      );
      refresh();
    },
  });
}
