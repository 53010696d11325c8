// The reason and the end of a ban: asking for them, and showing them.

import { serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { formatInstant } from "../lib/format.js";
import { may } from "../lib/rights.js";
import { field, FieldError, input, select } from "../ui/forms.js";

const day = 24 * 60 * 60 * 1000;

/** @param {string} [givenReason] */
export function termsFields(givenReason = "") {
  const reason = input({ name: "reason", value: givenReason, spellcheck: "true" });
  const lasts = select({ name: "lasts" }, [
    ["", "Until it is lifted"],
    ["1", "A day"],
    ["7", "A week"],
    ["30", "30 days"],
    ["chosen", "Until a set time"],
  ]);
  const until = input({ name: "until", type: "datetime-local" });
  const untilField = field("Ends", until, "In your time zone.");
  untilField.hidden = true;
  lasts.addEventListener("change", () => (untilField.hidden = lasts.value !== "chosen"));

  function end() {
    if (lasts.value === "") return undefined;
    if (lasts.value !== "chosen") return new Date(serverNow() + Number(lasts.value) * day);
    const chosen = new Date(until.value);
    if (chosen.getTime() > serverNow()) return chosen;
    throw new FieldError(until.name, "Choose a day and a time that are still ahead.");
  }

  return {
    fields: [field("Reason", reason, "Optional. Players cannot read it."), field("Lasts", lasts), untilField],
    read: () => ({ reason: reason.value.trim(), until: end()?.toJSON() }),
  };
}

/**
 * A line for each ban that a member is under.
 * @param {import("./bans.js").Bans} bans
 */
export function termsLines({ here, everywhere }) {
  const hasBoth = here && everywhere;
  return [
    here && termsLine(here, hasBoth ? "This board: " : ""),
    everywhere && may.share && termsLine(everywhere, hasBoth ? "Every board: " : ""),
  ];
}

/** @type {(ban: BanTerms, reach: string) => HTMLElement} */
function termsLine({ at, by, reason, until }, reach) {
  const set = at ? ` Set ${formatInstant(at)}${by ? ` by ${by}` : ""}.` : "";
  const ends = until ? `Ends ${formatInstant(until)}.` : "No end.";
  return h("span", { class: "terms" }, reach, reason && [h("q", {}, h("bdi", {}, reason)), " "], ends + set);
}
