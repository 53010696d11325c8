import { absentOn, ApiError, call, hasCode, path } from "../lib/api.js";
import { readBoard } from "../lib/boards.js";
import { fill, h } from "../lib/dom.js";
import { go, links, refresh } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { sections } from "../rules/catalog.js";
import { checkDraft, differences, draftOf, rebase, rulesOf, unsaved } from "../rules/draft.js";
import { formSection, rulesForm } from "../rules/form.js";
import { idTaken, namingFields } from "../rules/naming.js";
import { presets } from "../rules/presets.js";
import { ruleProblem } from "../rules/problems.js";
import { pageHeader } from "../ui/cards.js";
import { longForm } from "../ui/forms.js";
import { banner } from "../ui/states.js";

/** @typedef {{preset: string, naming: import("../rules/naming.js").Naming, edits: import("../rules/draft.js").Edits}} Typed */

/** @type {ReturnType<typeof unsaved<Typed>>} */
const storage = unsaved("new");

export async function newBoardScreen() {
  if (!may.administer) throw new ApiError(403, { code: "forbidden", detail: "Making a board needs an admin key." });
  let typed = storage.read() ?? { preset: presets[0].id, naming: {}, edits: {} };
  const remember = (/** @type {Partial<Typed>} */ change) => storage.write((typed = { ...typed, ...change }));
  const base = () => presets.find(({ id }) => id === typed.preset)?.rules ?? {};

  const naming = namingFields(typed.naming, (naming) => remember({ naming }));
  const [notice, rules] = [h("div"), h("div")];

  function draw() {
    const own = differences(draftOf(base(), {}), draftOf(base(), typed.edits));
    const undo = h("button", { type: "button", id: "discard", onclick: discardEdits }, "Use the preset's");
    fill(notice, own.length > 0 && banner("note", `Your own choices are kept: ${own.join(", ")}.`, undo));
    fill(
      rules,
      rulesForm(sections, { base: base(), edits: typed.edits, saved: false }, (edits) => remember({ edits })),
    );
  }

  function discardEdits() {
    remember({ edits: {} });
    refresh();
  }

  /** @param {string} preset */
  function choosePreset(preset) {
    const before = draftOf(base(), {});
    remember({ preset });
    // Only lists are merged. A single value that was chosen stays, even if the last preset happened to have it too.
    const lists = Object.entries(typed.edits).filter(([, value]) => Array.isArray(value));
    remember({ edits: { ...typed.edits, ...rebase(Object.fromEntries(lists), before, draftOf(base(), {})) } });
    draw();
  }

  /** The id of a board that a call whose reply was lost may have made. */
  let perhapsMade = "";

  async function create() {
    const { id, title } = naming.read();
    const draft = draftOf(base(), typed.edits);
    checkDraft(draft, false);
    const body = { title, ...rulesOf(draft, false) };
    const isOwn = id === perhapsMade;
    if (!isOwn && (await readBoard(id).catch(absentOn("board_not_found")))) throw idTaken(id);
    await call("PUT", path`v1/boards/${id}`, { body, headers: isOwn ? {} : { "If-None-Match": "*" } }).catch(
      (error) => {
        if (hasCode(error, "unreachable", "unavailable")) perhapsMade = id;
        throw hasCode(error, "precondition_failed") ? idTaken(id) : ruleProblem(error);
      },
    );
    storage.forget();
    go(links.ranking(id));
  }

  draw();
  const form = longForm(
    create,
    [
      presetPicker(typed.preset, choosePreset),
      notice,
      h(
        "div",
        { class: "card" },
        formSection("Name", "The id is part of every address, and cannot change.", naming.elements),
        rules,
      ),
    ],
    [
      h("a", { class: "button", href: links.boards, onclick: storage.forget }, "Cancel"),
      h("button", { id: "make", type: "submit", class: "primary" }, "Make board"),
    ],
  );
  return [pageHeader("New board", "Start from a preset. Rules marked as locked cannot change later, and some others only by a rebuild."), form];
}

/** @type {(chosen: string, onChoose: (preset: string) => void) => HTMLElement} */
function presetPicker(chosen, onChoose) {
  const choices = presets.map(({ id, sample, name, about }) =>
    h(
      "label",
      { class: "card preset" },
      h("input", { type: "radio", name: "preset", value: id, checked: id === chosen, onchange: () => onChoose(id) }),
      h("span", { class: "sample", "aria-hidden": "true" }, sample),
      h("strong", {}, name),
      h("small", {}, about),
    ),
  );
  return h("div", { class: "presets", role: "radiogroup", "aria-label": "Preset" }, choices);
}
