// The choices of an import, beyond its columns.

import { fill, h } from "../lib/dom.js";
import { isWindow } from "../lib/periods.js";
import { operators } from "../rules/words.js";
import { field, input, options, select } from "../ui/forms.js";
import { sentence } from "../ui/states.js";

const labels = {
  operator: "A member's next row",
  sheet: "Sheet",
  period: "Only in the period",
  segment: "Also in the segment",
  decimal_mark: "A thousand is written",
  date_order: "Dates are written",
  encoding: "Encoding",
  round: "Round to the board's places",
  no_names: "Leave names as they are",
  skip_bad_rows: "Skip bad rows",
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

/** @param {Board} [board] undefined if the import is to make it */
export function importOptions(board) {
  const sheet = select({ name: "sheet" }, []);
  const sheetField = field(labels.sheet, sheet);
  sheetField.hidden = true;
  const takesPeriod =
    board && !board.rollup && !board.leagues && board.periods.some((kind) => kind !== "all" && !isWindow(kind));
  /** @type {(name: "round" | "no_names" | "skip_bad_rows") => Child} */
  const tick = (name) => h("label", {}, h("input", { type: "checkbox", name, value: "true" }), labels[name]);

  const element = h(
    "div",
    { class: "fields padded" },
    sheetField,
    !board &&
      field(
        labels.operator,
        select({ name: "operator" }, [
          ["", "Unsure: keep the best"],
          ...Object.entries(operators).filter(([name]) => name !== "decay"),
        ]),
      ),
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
    h("div", { class: "ticks wide" }, board && tick("round"), tick("no_names"), tick("skip_bad_rows")),
  );
  return {
    element,
    /** @returns {Query} */
    read() {
      const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
        element.querySelectorAll("[name]:not([type=checkbox]), [name]:checked")
      );
      return Object.fromEntries(
        [...controls].map(({ name, value }) => [name, name === "sheet" ? value : value.trim()]),
      );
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
 * Rewrites a message of the import, which names the command line's flags, to name this form's controls.
 * @param {string} detail
 */
export function inFormWords(detail) {
  const label = (/** @type {string} */ flag) => `“${labels[/** @type {keyof labels} */ (flag.replaceAll("-", "_"))]}”`;
  const text = detail
    .replace(/; choose with --\w+-column.*/, "; choose the columns above")
    .replace(/pass --decimal-mark point.*/, "set --decimal-mark")
    .replace(/--date-order dmy.*/, "--date-order")
    .replace(/, such as --encoding [\w-]+/, " under --encoding")
    .replace(/\b([Pp])ass (?=--(round|no-names|skip-bad-rows))/g, (_, first) => (first === "P" ? "Tick " : "tick "))
    .replace(/\b([Pp])ass (?=--)/g, (_, first) => (first === "P" ? "Set " : "set "))
    .replace(
      /--(operator|sheet|period|segment|decimal-mark|date-order|encoding|round|no-names|skip-bad-rows)(?![\w-])/g,
      (_, flag) => label(flag),
    )
    .replace(/--(\w+)-column/g, "the $1 column");
  return sentence(text);
}
