import { fill, h } from "../lib/dom.js";
import { formatCount } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { findMembers } from "../lib/members.js";
import { debounced } from "../lib/timing.js";
import { nameplate } from "../ui/avatar.js";
import { searchBox } from "../ui/forms.js";
import { explain } from "../ui/states.js";

const mostSuggestions = 8;

/**
 * Finds a member by name or id. Enter opens the one who has that id, or the only one of that name.
 * @param {Board} board
 * @param {View} view
 * @param {AbortSignal} signal
 */
export function memberFinder(board, view, signal) {
  const { element, box } = searchBox("find", "Find by name or id");
  // Pressing a suggestion must not take the focus first, which would hide it.
  const results = h("div", { class: "card suggestions", onmousedown: (event) => event.preventDefault() });
  element.append(results);
  const fail = (/** @type {unknown} */ error) => fill(results, h("p", {}, explain(error)));

  /** @param {AbortSignal} wanted */
  async function suggest(wanted) {
    const text = box.value.trim();
    if (!text) return fill(results);
    const found = await findMembers(board, view, text, wanted);
    fill(
      results,
      found.length > 0
        ? matchList(board, view, found, mostSuggestions)
        : h("p", {}, "Not in this ranking. Press Enter to look for this id in other periods."),
    );
  }

  async function open() {
    const text = box.value.trim();
    if (!text) return;
    const found = await findMembers(board, view, text, signal);
    const exact = found.some(({ member }) => member === text);
    // The member's own screen knows of ids that are in no ranking, and lists namesakes.
    go(links.member(board.id, !exact && found.length === 1 ? found[0].member : text, view));
  }

  box.addEventListener("input", debounced(150, signal, suggest, fail));
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    open().catch((error) => signal.aborted || fail(error));
  };
  return h("form", { class: "finder", role: "search", onsubmit, onkeydown: stepWithArrows }, element);
}

/** @type {(board: Board, view: View, found: (Person & {rank?: number})[], mostShown: number) => Child} */
export function matchList(board, view, found, mostShown) {
  const items = found.slice(0, mostShown).map((person) => {
    const standing = h("small", {}, person.rank ? `Rank ${formatCount(person.rank)}` : "Not listed");
    return h(
      "li",
      {},
      h("a", { class: "who", href: links.member(board.id, person.member, view) }, nameplate(person), standing),
    );
  });
  return [
    h("ul", { class: "matches" }, items),
    found.length > mostShown && h("p", {}, "There are more. Type more of the name."),
  ];
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function stepWithArrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (event.currentTarget.querySelectorAll("input, a"))];
  stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
}
