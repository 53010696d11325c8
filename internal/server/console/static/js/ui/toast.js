import { h } from "../lib/dom.js";

/** Where toasts appear. It is in the page from the start, or screen readers would not announce them. */
export const toasts = h("div", { class: "toasts", role: "status" });

/**
 * Tells in passing how an action went.
 * @param {string} message
 */
export function toast(message) {
  const element = h("p", {}, message);
  toasts.append(element);
  setTimeout(() => element.remove(), 6000);
}
