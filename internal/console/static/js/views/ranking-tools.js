import { path, root, search } from "../lib/api.js";
import { downloadCSV } from "../lib/csv.js";
import { fill, h } from "../lib/dom.js";
import { displayName } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/**
 * Finds a member by id. The API has no search by name, but the names on screen are offered.
 * @param {Board} board
 * @param {View} view
 */
export function memberSearch(board, view) {
  /** @type {Entry[]} */
  let listed = [];
  const suggestions = h("datalist", { id: "listed-members" });
  const box = input({
    name: "find",
    type: "search",
    required: true,
    placeholder: "Find a member by id",
    "aria-label": "Find a member by id",
    list: suggestions.id,
    // Changing them while they are open would close them.
    onfocus: () =>
      fill(
        suggestions,
        listed.map((entry) => h("option", { value: entry.member }, displayName(entry))),
      ),
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (box.value.trim()) go(links.member(board.id, box.value.trim(), view));
  };
  return {
    element: h("form", { class: "search", role: "search", onsubmit }, icon("search"), box, suggestions),
    /** @param {Entry[]} entries */
    suggest(entries) {
      listed = entries;
    },
  };
}

/** @type {(board: Board, view: View, signal: AbortSignal) => HTMLElement} */
export function downloadButton(board, view, signal) {
  const label = h("span", {}, "CSV");
  const button = h("button", { id: "download", "aria-label": "Download as CSV" }, icon("download"), label);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await downloadCSV(board, view, signal, (share) => (label.textContent = `${Math.floor(share * 100)}%`));
    } catch (error) {
      toast(signal.aborted ? "The download stopped when you left the ranking." : explain(error));
    } finally {
      button.ariaBusy = null;
      label.textContent = "CSV";
    }
  });
  return button;
}

/** @type {(board: Board, view: View) => HTMLElement} */
export function embedButton(board, view) {
  const address = new URL(path`embed/${board.id}` + search(view), root).href;
  const snippet = `<iframe src="${address.replaceAll("&", "&amp;")}" title="Leaderboard" width="480" height="640"></iframe>`;
  const offer = () => {
    const code = h("textarea", { readonly: true, rows: 4 }, snippet);
    code.addEventListener("focus", () => code.select());
    ask({
      title: "Embed this ranking",
      text: "A live, read-only page, for a frame or a wall screen.",
      fields: field("HTML", code, "Add limit=20 or theme=dark to its query, if you like."),
      verb: "Open the page",
      action: async () => open(address, "_blank", "noopener"),
    });
  };
  const decline = () =>
    ask({
      title: "Only a public board can be embedded",
      text: "In its rules, set reading to “Anyone”.",
      verb: "Open the rules",
      action: async () => go(links.rules(board.id)),
    });
  return h(
    "button",
    { id: "embed", onclick: board.access.read === "public" ? offer : decline },
    icon("screen"),
    "Embed",
  );
}
