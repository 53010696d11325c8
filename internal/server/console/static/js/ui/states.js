import { ApiError } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { mark } from "./icons.js";

/**
 * Stands where there is nothing to show, and says what to do about it.
 * @param {string} title
 * @param {Child} advice
 * @param {...Child} actions
 */
export function emptyState(title, advice, ...actions) {
  return h(
    "div",
    { class: "state" },
    mark(),
    h("h2", {}, title),
    h("p", {}, advice),
    h("div", { class: "actions" }, actions),
  );
}

/** @type {Record<string, string>} */
const titles = {
  board_not_found: "No such board",
  forbidden: "Not allowed",
  invalid: "This address is not valid",
  period_not_found: "No such period",
  unavailable: "The store is unavailable",
  unreachable: "No connection",
};

/**
 * @param {unknown} error
 * @param {...Child} actions
 */
export function errorState(error, ...actions) {
  const title = (error instanceof ApiError && titles[error.code]) || "Something went wrong";
  const element = emptyState(title, explain(error), actions);
  element.setAttribute("role", "alert");
  return element;
}

/** @param {number} rows */
export function loadingState(rows) {
  return h(
    "div",
    { class: "skeleton", role: "status", "aria-label": "Loading" },
    Array.from({ length: rows }, () => h("div")),
  );
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? sentence(error.message) : String(error);
}

/**
 * Makes a sentence of one of the server's messages.
 * @param {string} text
 */
export function sentence(text) {
  return capitalized(text) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * A strip that tells of something that holds for the whole screen.
 * @param {"note" | "warning"} tone
 * @param {Child} text
 * @param {...Child} actions
 */
export function banner(tone, text, ...actions) {
  return h("div", { class: `banner ${tone}`, role: "status" }, h("p", {}, text), actions);
}

/** Tells whether what is on screen is keeping up with the server. */
export function liveBadge() {
  const element = h("span", { class: "live", role: "status" }, "Connecting");
  return {
    element,
    /** @param {boolean} connected */
    set(connected) {
      if (element.dataset.connected === String(connected)) return;
      element.dataset.connected = String(connected);
      element.textContent = connected ? "Live" : "Reconnecting";
    },
  };
}
