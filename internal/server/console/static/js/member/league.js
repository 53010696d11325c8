import { call, get, path } from "../lib/api.js";
import { fill, h, whenChanged } from "../lib/dom.js";
import { formatCount, mention } from "../lib/format.js";
import { links, refresh } from "../lib/links.js";
import { periodName } from "../lib/periods.js";
import { segmentName } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { ask } from "../ui/dialog.js";
import { field, select } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { tableCard } from "./cards.js";

/**
 * A member's division, their group, and how their last one ended.
 * @param {import("./screen.js").Subject} subject
 */
export function leagueCard(subject) {
  const { board, person, signal } = subject;
  const { element, table, note } = tableCard("League", subject);
  const footer = h("footer");
  element.append(footer);

  const draw = whenChanged((/** @type {Omit<LeagueStanding, "group"> & {segment?: string}} */ standing) => {
    const { division, next_division: next, last, segment } = standing;
    const group =
      segment && h("a", { class: "link", href: links.ranking(board.id, { segment }) }, segmentName(board, segment));
    const move = h(
      "button",
      { id: "set-division", onclick: () => askForDivision(board, person, next ?? division) },
      "Set division",
    );
    fill(note, group || `Not seated; would play in ${division}`);
    const news = [last ? lastOutcome(last) : "They have finished no group yet", next && `Next seat: set to ${next}`];
    fill(footer, h("span", {}, news.filter(Boolean).join(" · ")), may.write && move);
  });

  async function update() {
    if (!board.leagues) return;
    /** @type {LeagueStanding} */
    const { group, ...standing } = await get(
      path`v1/boards/${board.id}/leagues/${person.member}`,
      { include: "profile" },
      signal,
    );
    element.hidden = false;
    table.element.hidden = !group;
    if (group) table.show(group);
    draw({ ...standing, segment: group?.segment });
  }
  return { element, update };
}

/** @param {NonNullable<LeagueStanding["last"]>} last */
function lastOutcome({ period, division, rank, outcome }) {
  return `${periodName(period.id)}: ${rank ? `rank ${formatCount(rank)}` : "not listed"} in ${division}, ${outcome}`;
}

/** @type {(board: Board, person: Person, current: string) => void} */
function askForDivision(board, person, current) {
  const divisions = board.leagues?.divisions.toReversed() ?? [];
  const division = select(
    { name: "division" },
    divisions.map(({ name }) => [name, name]),
    current,
  );
  ask({
    title: `Set the division of ${mention(person)}`,
    text: "It holds for their next seat, however their present group ends.",
    fields: field("Division", division),
    verb: "Set division",
    async action() {
      await call("PUT", path`v1/boards/${board.id}/leagues/${person.member}`, { body: { division: division.value } });
      toast(`${mention(person)} will next be seated in ${division.value}.`);
      refresh();
    },
  });
}
