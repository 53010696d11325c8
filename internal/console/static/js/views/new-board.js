import { absentOn, call, get, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go, links } from "../lib/links.js";
import { formSection, rulesForm } from "../rules/form.js";
import { presets, timed } from "../rules/presets.js";
import { actionForm, field, input } from "../ui/forms.js";

export async function newBoardScreen() {
  const title = h("input", { name: "title", autocomplete: "off", placeholder: "Weekend cup" });
  const id = input({ name: "id", required: true, maxlength: 64, placeholder: "weekend-cup" });
  // The id follows the title until it is typed in itself.
  const typed = new AbortController();
  title.addEventListener("input", () => (id.value = slug(title.value)), { signal: typed.signal });
  id.addEventListener("input", () => typed.abort());

  let rules = rulesForm(presets[0].rules, false);
  const rulesSlot = h("div", {}, rules.element);
  const choices = presets.map((preset, index) => {
    const onchange = () => {
      rules = rulesForm(preset.rules, false);
      fill(rulesSlot, rules.element);
    };
    return h(
      "label",
      { class: "card preset" },
      h("input", { type: "radio", name: "preset", value: preset.id, checked: index === 0, onchange }),
      h("span", { class: "sample", "aria-hidden": "true" }, preset.sample),
      h("strong", {}, preset.name),
      h("small", {}, preset.about),
    );
  });

  async function create() {
    const board = id.value.trim();
    const route = path`v1/boards/${board}`;
    // PUT would replace the rules of a board that has this id.
    if (await get(route).catch(absentOn("board_not_found"))) {
      throw new Error(`There is a board “${board}” already. Choose another id.`);
    }
    await call("PUT", route, { body: { title: title.value.trim() || undefined, ...rules.read() } });
    go(links.ranking(board));
  }

  const naming = formSection("Name", "The id is part of every address, and cannot change.", [
    field("Title", title),
    field("Id", id, "Letters, digits and _ . : -"),
  ]);
  const form = actionForm(
    create,
    [
      h("div", { class: "presets", role: "radiogroup", "aria-label": "Preset" }, choices),
      h("div", { class: "card" }, naming, rulesSlot),
    ],
    [
      h("a", { class: "button", href: links.boards }, "Cancel"),
      h("button", { type: "submit", class: "primary" }, "Make board"),
    ],
  );
  form.className = "long-form";
  // The form sends every rule, so it has to turn the defaults of a timed board itself.
  form.addEventListener("input", ({ target }) => {
    if (target !== form.format || form.format.value !== "time") return;
    for (const [name, value] of Object.entries(timed)) form[name].value = value;
  });
  const advice = "Start from a preset. Rules marked as locked cannot change later.";
  return [h("header", { class: "page-header" }, h("div", {}, h("h1", {}, "New board"), h("p", {}, advice))), form];
}

/** @param {string} title */
function slug(title) {
  const words =
    title
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, 64);
}
