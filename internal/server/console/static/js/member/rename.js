import { call, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { mention } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { ask } from "../ui/dialog.js";
import { field, input } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @param {Person} person */
export function askToRename(person) {
  const name = input({ name: "name", value: person.profile?.name ?? "" });
  const lock = h("input", { type: "checkbox", name: "name_locked", checked: Boolean(person.profile?.name_locked) });
  ask({
    title: `Rename ${mention(person)}?`,
    text: "The name changes on every board.",
    fields: [
      field("Name", name, "Without one, they are shown by their id."),
      h("label", { class: "tick" }, lock, "Lock it, so that the player cannot change it"),
    ],
    verb: "Save",
    async action() {
      const body = { name: name.value.trim() || null, name_locked: lock.checked || null };
      /** @type {Profile} */
      const profile = await call("PATCH", path`v1/members/${person.member}`, { body });
      const now = mention({ member: person.member, profile });
      toast(`They are now shown as ${now}${profile.name_locked ? ", and cannot change that" : ""}.`);
      refresh();
    },
  });
}
