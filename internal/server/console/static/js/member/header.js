import { fill, h, whenChanged } from "../lib/dom.js";
import { displayName } from "../lib/format.js";
import { derivation } from "../lib/rankings.js";
import { may } from "../lib/rights.js";
import { avatar } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";
import { banner } from "../ui/states.js";
import { termsLines } from "./ban-terms.js";
import { askToBan, askToUnban, askToWidenBan } from "./bans.js";
import { askForCorrection } from "./correction.js";
import { askToErase, askToRemove } from "./removal.js";
import { askToRename } from "./rename.js";

/** @typedef {import("./dossier.js").Dossier} Dossier */
/** @typedef {import("./bans.js").Bans} Bans */

/**
 * Who a member is, whether they are banned, and what can be done about them.
 * @param {import("./screen.js").Subject} subject
 * @param {Dossier} dossier
 */
export function memberHeader({ board, person, view }, dossier) {
  const url = person.profile?.url ?? "";
  const site = /^https?:/i.test(url) && h("a", { href: url, target: "_blank", rel: "noreferrer" }, url);
  const locked = person.profile?.name_locked && h("span", { class: "tag" }, "Name locked");
  const naming = [
    h("h1", {}, h("bdi", {}, displayName(person))),
    h("p", {}, h("code", { dir: "auto" }, person.member), site, locked),
  ];
  const rename = h("button", { id: "rename", onclick: () => askToRename(person) }, "Rename");
  const correct = h("button", { id: "correct" }, "Correct score");
  const remove = h("button", { id: "remove" }, "Remove");
  const ban = h("button", { id: "ban", class: "danger" }, icon("ban"), "Ban");
  const widen = h("button", { id: "widen-ban", class: "danger" }, icon("ban"), "Ban everywhere");
  const unban = h("button", { id: "unban" }, "Lift ban");
  const erase = h("button", { id: "erase", class: "danger" }, "Erase");
  correct.addEventListener("click", () => dossier.shown && askForCorrection(board, person, dossier.shown));
  remove.addEventListener("click", () => askToRemove(board, person, dossier, view.segment));
  ban.addEventListener("click", () => askToBan(board, person));
  widen.addEventListener("click", () => askToWidenBan(board, person, dossier.bans));
  unban.addEventListener("click", () => dossier.bans && askToUnban(board, person, dossier.bans));
  erase.addEventListener("click", () => askToErase(board, person));

  const moderation = [may.share && rename, !board.matches && [correct, remove], ban, may.share && widen, unban];
  const actions = h("div", { class: "actions" }, may.moderate && moderation, may.write && may.share && erase);
  const notice = h("div");
  const showBans = whenChanged((/** @type {Bans | undefined} */ bans) => fill(notice, bans && banNotice(bans)));
  return {
    elements: [h("header", { class: "page-header person" }, avatar(person), h("div", {}, naming), actions), notice],
    /** @param {Dossier} next */
    show(next) {
      dossier = next;
      const source = next.period ? derivation(board, next.period.id, view.segment) : "";
      correct.disabled = !next.shown || source !== "";
      correct.title = source && `This ranking is worked out from ${source}. Correct one of those.`;
      ban.hidden = Boolean(next.bans);
      widen.hidden = !next.bans || Boolean(next.bans.everywhere);
      unban.hidden = may.share ? !next.bans : !next.bans?.here;
      showBans(next.bans);
    },
  };
}

/** @param {Bans} bans */
function banNotice(bans) {
  const reach = bans.everywhere ? "every board" : "this board";
  const meaning = `Banned from ${reach}. Their scores are hidden and kept, and count again when the ban is lifted.`;
  return banner("warning", [meaning, termsLines(bans)]);
}
