import { h } from "../lib/dom.js";

/**
 * @param {string} title
 * @param {Child} aside what stands opposite the title
 * @param {...Child} content
 */
export function card(title, aside, ...content) {
  const header = h("header", {}, h("h2", {}, title), typeof aside === "string" ? h("span", {}, aside) : aside);
  return h("section", { class: "card" }, header, content);
}

/**
 * @param {string} title
 * @param {Child} about
 * @param {...Child} actions
 */
export function pageHeader(title, about, ...actions) {
  const text = h("div", {}, h("h1", { dir: "auto" }, title), h("p", {}, about));
  return h("header", { class: "page-header" }, text, h("div", { class: "actions" }, actions));
}
