// The small marks that stand beside an entry.

import { h } from "../lib/dom.js";
import { counted, formatCount } from "../lib/format.js";

/** Tiers that are named after a metal or a stone get its hue. The others are spread over the rest. */
const hues = new Map(
  Object.entries({ gold: 85, silver: 250, bronze: 50, platinum: 195, diamond: 230, ruby: 15, emerald: 155 }),
);

/** @type {(board: Board, tier: string) => HTMLElement} */
export function tierBadge(board, tier) {
  const index = board.tiers?.findIndex(({ name }) => name === tier) ?? 0;
  const name = tier.toLowerCase();
  const element = h("bdi", { class: name === "silver" ? "tier pale" : "tier" }, tier);
  element.style.setProperty("--hue", String(hues.get(name) ?? (300 + 110 * index) % 360));
  return element;
}

/**
 * An arrow with the number of places gained or lost.
 * @param {number} climb negative if places were lost
 * @param {string} [title]
 */
export function arrow(climb, title) {
  const direction = climb > 0 ? "up" : "down";
  const label = `${direction} ${counted(Math.abs(climb), "place")}`;
  return h(
    "span",
    { class: "cue", role: "img", "aria-label": label, "data-direction": direction, title },
    formatCount(Math.abs(climb)),
  );
}

export const zoneNames = { promote: "Moves up", demote: "Moves down" };
