// The choices of an import, beyond its columns.

import { fill, h } from "../lib/dom.js";
import { needsTwoSides, styleOf } from "../lib/matches.js";
import { isWindow } from "../lib/periods.js";
import { may } from "../lib/rights.js";
import { slug } from "../lib/typed.js";
import { operators, orders, rankStyles } from "../rules/words.js";
import { field, input, options, select } from "../ui/forms.js";
import { sentence } from "../ui/states.js";
import { shapes } from "./shapes.js";

const labels = {
  operator: "A member's next row",
  order: "Which way is up",
  ranks: "Equal scores rank",
  match: "The match's id",
  at: "Played on",
  sheet: "Sheet",
  period: "Only in the period",
  segment: "Also in the segment",
  decimal_mark: "A thousand is written",
  date_order: "Dates are written",
  encoding: "Encoding",
  round: "Round to the board's places",
  merge_similar: "Merge similar spellings",
  rename: "Rename profiles",
  no_names: "Leave profiles alone",
  skip_bad_rows: "Skip bad rows",
  again: "Count imported rows again",
  replace: "Replace the scores that are there",
};

const asTheFileShows = /** @type {import("../ui/forms.js").Option} */ (["", "As the file shows"]);

const encodings = {
  "": "Unicode",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  "utf-16le": "UTF-16 without a mark",
};

/**
 * @param {Board | undefined} board undefined if the import is to make it
 * @param {string} fileName
 */
export function importOptions(board, fileName) {
  const sheet = select({ name: "sheet" }, []);
  const sheetField = field(labels.sheet, sheet);
  sheetField.hidden = true;
  const takesPeriod =
    board &&
    !board.matches &&
    !board.rollup &&
    !board.leagues &&
    board.periods.some((kind) => kind !== "all" && !isWindow(kind));
  /** @type {(name: keyof labels) => Child} */
  const tick = (name) => h("label", {}, h("input", { type: "checkbox", name, value: "true" }), labels[name]);
  /** @type {(name: keyof labels, list: [string, string][]) => Child} */
  const rule = (name, list) => field(labels[name], select({ name }, list));
  /** @type {Set<string>} the codes of the doubts whose rows are taken as they are */
  const accepted = new Set();

  const shape = shapePicker(board);
  const ofRace = h(
    "fieldset",
    { class: "contents" },
    field(
      labels.match,
      input({ name: "match", value: slug(fileName.replace(/\.\w+$/, ""), "race", 64) }),
      "One that the board has is replaced.",
    ),
    field(labels.at, input({ name: "at", type: "date" }), "Empty: the file's date, or now."),
  );
  // A race is replaced by its id, and so is never counted again.
  const ofRows = h("fieldset", { class: "contents" }, board && [tick("again"), may.administer && tick("replace")]);
  function fitToShape() {
    ofRace.hidden = ofRace.disabled = shape.value !== "race";
    ofRows.hidden = ofRows.disabled = shape.value === "race";
  }
  shape.addEventListener("change", fitToShape);
  fitToShape();

  const element = h(
    "div",
    { class: "fields padded" },
    sheetField,
    shape.length > 1 && field("The file holds", shape),
    ofRace,
    board?.matches && rule("order", [asTheFileShows, ...Object.entries(orders)]),
    !board && [
      rule("order", [["", "Not chosen"], ...Object.entries(orders)]),
      rule("operator", [["", "Not chosen"], ...Object.entries(operators).filter(([name]) => name !== "decay")]),
      rule("ranks", Object.entries(rankStyles)),
    ],
    takesPeriod &&
      field(labels.period, input({ name: "period" }), "Such as 2026-03-27. Empty: the periods of each row's date."),
    Boolean(board?.segments?.length) &&
      field(labels.segment, input({ name: "segment" }), "As name:value, for every row."),
    field(
      labels.decimal_mark,
      select({ name: "decimal_mark" }, [asTheFileShows, ["point", "1,000.0"], ["comma", "1.000,0"]]),
    ),
    field(
      labels.date_order,
      select({ name: "date_order" }, [
        asTheFileShows,
        ["dmy", "Day first"],
        ["mdy", "Month first"],
        ["ymd", "Year first"],
      ]),
    ),
    field(labels.encoding, select({ name: "encoding" }, Object.entries(encodings))),
    h(
      "div",
      { class: "ticks wide" },
      [tick("merge_similar"), may.share && [tick("rename"), tick("no_names")], tick("skip_bad_rows")],
      board && !board.matches && tick("round"),
      ofRows,
    ),
  );
  return {
    element,
    accepted,
    shape: () => shapes[shape.value],
    /**
     * Sets the control that an answer names.
     * @param {Answer} answer
     */
    answer({ parameter, value }) {
      const control = element.querySelector(`[name=${parameter}]`);
      if (control instanceof HTMLInputElement) control.checked = true;
      else if (control instanceof HTMLSelectElement) control.value = value;
      else accepted.add(value);
    },
    /** @returns {Query} */
    read() {
      const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
        element.querySelectorAll("[name]:enabled:not([name=shape], [type=checkbox]:not(:checked))")
      );
      const chosen = [...controls].map(({ name, value }) => [name, name === "sheet" ? value : value.trim()]);
      return { ...Object.fromEntries(chosen), accept: [...accepted].join(",") };
    },
    /** @param {Pick<ImportReport, "sheets" | "sheet">} report */
    showSheets({ sheets = [], sheet: read }) {
      fill(
        sheet,
        !read && h("option", { value: "" }, "Choose one"),
        options(
          sheets.map((name) => [name, name]),
          read,
        ),
      );
      sheetField.hidden = sheets.length < 2;
    },
  };
}

/**
 * Offers the shapes of file that a board takes, the likeliest first.
 * @param {Board} [board]
 */
function shapePicker(board) {
  if (!board?.matches) return select({}, [["scores", ""]]);
  /** @type {import("../ui/forms.js").Option[]} */
  const both = [
    ["fixtures", "A match on each row"],
    ["race", "One race"],
  ];
  return select({ name: "shape" }, needsTwoSides(board) ? [both[0]] : both, styleOf(board) === "series" ? "race" : "");
}

/**
 * Rewrites a message of the import, which names the command line's flags, to name this form's controls.
 * @param {string} detail
 */
export function inFormWords(detail) {
  const label = (/** @type {string} */ flag) => `“${labels[/** @type {keyof labels} */ (flag.replaceAll("-", "_"))]}”`;
  const text = detail
    .replace(/; choose with --(side|\w+-column).*/, "; choose the columns above")
    .replace(/pass --decimal-mark point.*/, "set --decimal-mark")
    .replace(/--date-order dmy.*/, "--date-order")
    .replace(/, such as --encoding [\w-]+/, " under --encoding")
    .replace(/\b([Pp])ass (?=--(round|skip-bad-rows))/g, (_, first) => (first === "P" ? "Tick " : "tick "))
    .replace(/\b([Pp])ass (?=--)/g, (_, first) => (first === "P" ? "Set " : "set "))
    .replace(/--(\w+)-column/g, "the $1 column")
    .replace(/--([a-z][a-z-]*)/g, (written, flag) => (flag.replaceAll("-", "_") in labels ? label(flag) : written));
  return sentence(text);
}
