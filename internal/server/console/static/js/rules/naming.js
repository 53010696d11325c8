import { h } from "../lib/dom.js";
import { caller } from "../lib/rights.js";
import { slug } from "../lib/typed.js";
import { field, FieldError, input } from "../ui/forms.js";

const longestID = 64;

/** @typedef {{title?: string, id?: string}} Naming the id is there once it has been typed */

/**
 * The title and id of a new board. The id follows the title until it is typed in itself.
 * @param {Naming} naming
 * @param {(naming: Naming) => void} [onEdit]
 */
export function namingFields({ title: firstTitle = "", id: typedID }, onEdit) {
  const title = h("input", { name: "title", autocomplete: "off", dir: "auto", value: firstTitle });
  const id = input({ name: "id", maxlength: longestID, value: typedID });

  function follow() {
    if (!typedID) id.value = (caller.boards + slug(title.value, "board", longestID)).slice(0, longestID);
  }
  title.addEventListener("input", follow);
  id.addEventListener("input", () => (typedID = id.value));
  for (const each of [title, id]) each.addEventListener("input", () => onEdit?.({ title: title.value, id: typedID }));
  follow();

  return {
    elements: [field("Title", title), field("Id", id, "Letters, digits and _ . : -")],
    read() {
      const chosen = id.value.trim();
      if (chosen === "") throw new FieldError("id", "Give the board a title or an id.");
      if (!/^[A-Za-z0-9][\w.:-]*$/.test(chosen)) {
        throw new FieldError(
          "id",
          "Use only the letters A to Z, digits and _ . : -, and begin with a letter or a digit.",
        );
      }
      if (!chosen.startsWith(caller.boards)) {
        throw new FieldError("id", `Your key reaches only the boards whose id begins with “${caller.boards}”.`);
      }
      return { id: chosen, title: title.value.trim() || undefined };
    },
  };
}

/** @param {string} id */
export function idTaken(id) {
  return new FieldError("id", `There is a board “${id}” already. Choose another id.`);
}
