import { call, get, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { go, links, refresh } from "../lib/links.js";
import { formSection, mergePatch, rulesForm } from "../rules/form.js";
import { boardHeader } from "../ui/board-header.js";
import { ask } from "../ui/dialog.js";
import { actionForm, field, input } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @param {Visit} visit */
export async function rulesScreen({ params, signal }) {
  const route = path`v1/boards/${params.board}`;
  /** @type {Board} */
  const board = await get(route, {}, signal);
  const title = h("input", { name: "title", autocomplete: "off", value: board.title });
  const rules = rulesForm(board, true);
  const read = () => ({ title: title.value.trim() || undefined, ...rules.read() });
  const before = read();

  async function save() {
    const after = read();
    const apply = async () => {
      await call("PATCH", route, { body: mergePatch(before, after) });
      toast("The rules are saved.");
      refresh();
    };
    const text = losses(before, after).join(" ");
    if (text)
      ask({
        title: "Save, and delete what no longer fits?",
        text,
        verb: "Save and delete",
        dangerous: true,
        action: apply,
      });
    else await apply();
  }

  const form = actionForm(
    save,
    h(
      "div",
      { class: "card" },
      formSection("Name", "How the console and the embedded page call it.", field("Title", title)),
      rules.element,
    ),
    h("button", { type: "submit", class: "primary" }, "Save rules"),
  );
  form.className = "long-form";
  const remove = h(
    "button",
    { id: "delete-board", class: "danger", onclick: () => askToDelete(board) },
    "Delete board",
  );
  return [boardHeader(board, "Rules", remove), form];
}

/**
 * Says what a change of rules would delete for good.
 * @param {Draft} before
 * @param {Draft} after
 */
function losses(before, after) {
  /** @type {(was?: number, now?: number) => boolean} */
  const lowered = (was = Infinity, now = Infinity) => now < was;
  const kept = Object.entries(after.keep ?? {}).filter(([kind, count]) => lowered(before.keep?.[kind], count));
  return [
    ...(lowered(before.capacity, after.capacity) ? [`Every ranking is cut to its best ${after.capacity}.`] : []),
    ...kept.map(([kind, count]) => `Past ${kind}s beyond the last ${count} are deleted.`),
  ];
}

/** @param {Board} board */
function askToDelete(board) {
  const typed = input({ name: "confirm", required: true });
  ask({
    title: `Delete ${boardTitle(board)}?`,
    text: "Its rules, rankings, history, likes and bans are deleted for good. Profiles and friends stay.",
    fields: field(["Type ", h("code", {}, board.id), " to go ahead"], typed),
    verb: "Delete board",
    dangerous: true,
    async action() {
      if (typed.value.trim() !== board.id) throw new Error("That is not this board's id.");
      await call("DELETE", path`v1/boards/${board.id}`);
      toast(`${boardTitle(board)} is deleted.`);
      go(links.boards);
    },
  });
}
