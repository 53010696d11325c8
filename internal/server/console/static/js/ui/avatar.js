import { h } from "../lib/dom.js";
import { displayName } from "../lib/format.js";

const graphemes = new Intl.Segmenter();

/**
 * A member's picture. Coloured initials stand in until it has loaded, and stay if it never does.
 * @param {Person} entry
 */
export function avatar(entry) {
  const element = h("span", { class: "avatar", "aria-hidden": "true", "data-initials": initials(displayName(entry)) });
  element.style.setProperty("--hue", String(hue(entry.member)));
  const source = entry.profile?.avatar_url;
  if (source) {
    const image = h("img", { alt: "", referrerpolicy: "no-referrer" });
    image.addEventListener("load", () => element.append(image));
    image.src = source;
  }
  return element;
}

/**
 * A member's picture, name and, if it differs, id.
 * @param {Person} person
 * @returns {Child}
 */
export function nameplate(person) {
  const name = displayName(person);
  const id = name !== person.member && h("bdi", { class: "id" }, person.member);
  return [avatar(person), h("bdi", { class: "name" }, name), id];
}

/** @param {string} name */
function initials(name) {
  const words = name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [name];
  const first = (/** @type {string} */ word) => graphemes.segment(word).containing(0)?.segment ?? "";
  return words.slice(0, 2).map(first).join("").toUpperCase();
}

/**
 * Steps by the golden angle, so that ids that differ by one get colours far apart.
 * @param {string} member
 */
function hue(member) {
  const sum = [...member].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0);
  return Math.round(sum * 137.508) % 360;
}
