import { h } from "../lib/dom.js";
import { actionForm } from "./forms.js";
import { explain } from "./states.js";
import { toast } from "./toast.js";

/**
 * Fills a list with its first page, and returns the button that adds the next.
 * @param {HTMLElement} list
 * @param {(cursor?: string) => Promise<{items: Node[], cursor?: string}>} load
 */
export async function pagedList(list, load) {
  /** @type {string | undefined} */
  let cursor;
  const more = actionForm(addPage, null, h("button", { type: "submit" }, "Show more"));
  more.className = "more";

  async function addPage() {
    const page = await load(cursor);
    list.append(...page.items);
    cursor = page.cursor;
    more.hidden = !cursor;
  }

  await addPage();
  return more;
}

/**
 * Buttons that walk a list that is newest first, one page at a time.
 * @param {() => Promise<unknown>} load reads the page at `cursor()`, and passes its `next_cursor` to `show`
 */
export function cursorPager(load) {
  /** @type {string[]} */
  const trail = [];
  let next = "";
  const newer = h("button", { class: "newer", onclick: () => turn(() => trail.pop()) }, "Newer");
  const older = h("button", { class: "older", onclick: () => turn(() => trail.push(next)) }, "Older");
  const element = h("footer", { hidden: true }, newer, older);

  /** @param {() => unknown} step */
  function turn(step) {
    step();
    older.disabled = true; // until the page has said what follows it
    load().catch((error) => toast(explain(error)));
  }

  return {
    element,
    cursor: () => trail.at(-1),
    show(nextCursor = "") {
      next = nextCursor;
      newer.disabled = trail.length === 0;
      older.disabled = next === "";
      element.hidden = newer.disabled && older.disabled;
    },
  };
}
