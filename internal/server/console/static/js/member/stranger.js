import { h } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { findMembers } from "../lib/members.js";
import { may } from "../lib/rights.js";
import { matchList, memberFinder } from "../ranking/finder.js";
import { card } from "../ui/cards.js";
import { emptyState } from "../ui/states.js";
import { askToBan } from "./bans.js";
import { askToErase } from "./removal.js";

const mostListed = 200;

/**
 * Stands in for the screen of an id under which nothing was found. The API bans and erases any id without complaint, so it is here
 * that a slip of the finger, or a name taken for an id, must be caught.
 * @param {import("./screen.js").Subject} subject
 */
export async function strangerScreen({ board, person, view, signal }) {
  const namesakes = await findMembers(board, view, person.member, signal);
  if (namesakes.length > 0) {
    const title = `Members named “${isolate(person.member)}”`;
    return [
      h("div", { class: "toolbar" }, memberFinder(board, view, signal)),
      card(
        title,
        "Nobody on this board has it as their id",
        h("div", { class: "namesakes" }, matchList(board, view, namesakes, mostListed)),
      ),
    ];
  }
  const anyway = may.moderate && [
    h(
      "button",
      { id: "ban-unused", class: "quiet", onclick: () => askToBan(board, person, true) },
      "Ban this id in advance",
    ),
    may.write &&
      may.share &&
      h(
        "button",
        { id: "erase-unused", class: "quiet", onclick: () => askToErase(board, person, true) },
        "Erase it anyway",
      ),
  ];
  const state = emptyState(
    `Nobody here has the name or id “${isolate(person.member)}”`,
    "An id must match exactly, in case too.",
    anyway,
  );
  return [h("div", { class: "toolbar" }, memberFinder(board, view, signal)), h("div", { class: "card" }, state)];
}
