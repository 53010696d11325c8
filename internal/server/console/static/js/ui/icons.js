import { h, svg } from "../lib/dom.js";

const outlines = {
  back: "M10 3.5 5.5 8 10 12.5",
  ban: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM3.8 3.8l8.4 8.4",
  boards: "M2 13.5V8h4M6 13.5V3.5h4v10M10 6.5h4v7M1.5 13.5h13",
  close: "m4 4 8 8M12 4l-8 8",
  code: "M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9 3 7 13",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  forward: "M6 3.5 10.5 8 6 12.5",
  heart: "M8 13.5S2 10 2 6a3.1 3.1 0 0 1 6-1 3.1 3.1 0 0 1 6 1c0 4-6 7.5-6 7.5Z",
  key: "M5.5 7.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM7.7 8.3 13.5 2.5M11.5 4.5l2 2",
  leave: "M6.5 2.5h-4v11h4M10.5 5l3 3-3 3M13.5 8H6",
  list: "M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  plus: "M8 3v10M3 8h10",
  screen: "M1.5 3h13v8h-13ZM5.5 14h5M8 11v3",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.5 10.5 14 14",
  theme: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7Z",
  up: "M3.5 10 8 5.5 12.5 10",
  upload: "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M2.5 13.5h11",
};

/** @param {keyof typeof outlines} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: outlines[name] }));
}

/** The laurel wreath, in the colour of the text around it. */
export function mark() {
  return h("span", { class: "mark", "aria-hidden": "true" });
}
