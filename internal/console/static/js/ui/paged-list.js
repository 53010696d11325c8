import { h } from "../lib/dom.js";
import { actionForm } from "./forms.js";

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
