// The screen of named keys.

import { absentOn, call, get, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalized, formatInstant } from "../lib/format.js";
import { refresh } from "../lib/links.js";
import { caller, may, mustOversee } from "../lib/rights.js";
import { pageHeader } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { field, input, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { banner, emptyState } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/** @typedef {{name: string, role: string, boards?: string, created_at: string}} Key */

/** @type {import("../ui/forms.js").Option[]} */
const roles = [
  ["reader", "Reader: reads"],
  ["moderator", "Moderator: also bans, corrects and removes"],
  ["server", "Server: also submits, imports and erases"],
  ["admin", "Admin: also changes boards"],
];

const keylessWarning =
  "This server has no admin key, so whoever sends no key is an admin. To make named keys, start it with --admin-key.";

/** @param {Visit} visit */
export async function keysScreen({ signal }) {
  mustOversee("Keys");
  /** @type {{keys: Key[]}} */
  const { keys } = await get("v1/keys", {}, signal);
  const create =
    may.administer &&
    !caller.keyless &&
    h("button", { id: "new-key", class: "primary", onclick: askForKey }, icon("plus"), "New key");
  const none = emptyState(
    "No named keys",
    "Give each person and program its own, so that the audit can tell them apart.",
  );
  return [
    pageHeader("Keys", "Who may do what. The keys that flags give are not listed.", create),
    caller.keyless && banner("warning", keylessWarning),
    h("div", { class: "card" }, keys.length > 0 ? h("ul", { class: "list keys" }, keys.map(keyRow)) : none),
  ];
}

/** @param {Key} key */
function keyRow(key) {
  const reach = key.boards ? ["Boards that begin with ", h("code", {}, key.boards)] : "Every board";
  const label = `Delete the key ${key.name}`;
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, key.name), h("small", {}, reach, ` · made ${formatInstant(key.created_at)}`)),
    h("span", { class: "tag" }, capitalized(key.role)),
    may.administer && h("button", { class: "danger", "aria-label": label, onclick: () => askToDelete(key) }, "Delete"),
  );
}

function askForKey() {
  const name = input({ name: "name", required: true, maxlength: 64 });
  const role = select({ name: "role" }, roles);
  const boards = input({ name: "boards", maxlength: 64, placeholder: "Every board" });
  ask({
    title: "New key",
    text: "",
    fields: [
      field("Name", name, "Whose it is, as the audit will say."),
      field("Role", role),
      field(
        "Only boards whose id begins with",
        boards,
        "Such a key cannot change what boards share, such as profiles.",
      ),
    ],
    verb: "Make the key",
    async action() {
      const body = { name: name.value.trim(), role: role.value, boards: boards.value.trim() || undefined };
      showSecret(await call("POST", "v1/keys", { body }));
    },
  });
}

/** @param {Key & {key: string}} made */
function showSecret({ name, key }) {
  const secret = input({ id: "secret", readonly: true, value: key });
  secret.addEventListener("focus", () => secret.select());
  const dialog = ask({
    title: `Copy the key of ${name}`,
    text: "It is never shown again. If it is lost, delete the key and make another.",
    fields: field("Key", secret),
    verb: "I have copied it",
    final: true,
    async action() {},
  });
  dialog.addEventListener("close", refresh);
}

/** @param {Key} key */
function askToDelete({ name }) {
  const isOwn = name === caller.name;
  ask({
    title: `Delete the key ${name}?`,
    text: `It stops working on every server within a second.${isOwn ? " It is your own, so you will be signed out." : ""}`,
    verb: "Delete",
    dangerous: true,
    async action() {
      await call("DELETE", path`v1/keys/${name}`).catch(absentOn("key_not_found"));
      toast(`The key ${name} is deleted.`);
      refresh();
    },
  });
}
