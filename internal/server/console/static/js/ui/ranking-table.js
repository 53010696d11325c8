import { fill, h, keepFocus } from "../lib/dom.js";
import { scoreName } from "../lib/matches.js";
import { extraColumns } from "./ranking-columns.js";
import { rankingRow } from "./ranking-row.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A table of entries whose rows slide to their new places.
 * @param {Board} board
 * @param {import("./ranking-row.js").Look} look
 */
export function rankingTable(board, look) {
  const [head, body] = [h("thead"), h("tbody")];
  const table = h(
    "table",
    { class: look.compact ? "ranking compact" : "ranking", "aria-label": look.label },
    head,
    body,
  );

  const frame = h("div", { class: "ranking-frame" }, table);
  /** Gives up as little as it must to fit: first the bars and the spacing, and only then the further columns. */
  function fit() {
    for (const layout of ["roomy", "tight", "stacked"]) {
      table.dataset.layout = layout;
      if (table.offsetWidth <= frame.clientWidth) return;
    }
  }
  // Fitting changes the frame's height, which an observer may not do while it is being told.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);

  /** @type {Map<string, ReturnType<typeof rankingRow>>} */
  let rows = new Map();
  let shape = "";

  return {
    element: frame,
    /** @param {Pick<Page, "period" | "entries">} page */
    show({ period: { id }, entries }) {
      const columns = look.compact ? [] : extraColumns(board, look.by, entries);
      // Places in a new period are no moves from those in the last, and a row has its columns for life.
      const next = JSON.stringify([id, columns.map(({ name }) => name)]);
      const continues = next === shape;
      shape = next;
      if (!continues) fill(head, headings(board, look, columns));
      const before = continues ? rows : new Map();
      const rowOf = (/** @type {string} */ member) => before.get(member) ?? rankingRow(board, member, look, columns);
      rows = new Map(entries.map(({ member }) => [member, rowOf(member)]));

      const ordered = [...rows.values()];
      const news = ordered.filter((row, index) => row.show(entries[index], entries));
      table.classList.toggle(
        "liked",
        entries.some((entry) => entry.likes),
      );

      const animated = continues && !reducedMotion.matches;
      const arrange = () => {
        reorder(
          body,
          ordered.map((row) => row.element),
        );
        fit();
      };
      if (!animated) return arrange();
      slide(body, arrange);
      for (const row of news) flash(row.element);
    },
  };
}

/**
 * @param {Board} board
 * @param {import("./ranking-row.js").Look} look
 * @param {import("./ranking-columns.js").ExtraColumn[]} columns
 */
function headings(board, look, columns) {
  /** @type {(kind: string, label: Child, title?: string) => HTMLElement} */
  const heading = (kind, label, title) => h("th", { class: kind, scope: "col", title }, label);
  return h(
    "tr",
    {},
    heading("rank", "Rank"),
    heading("member", look.by ?? "Member"),
    !look.compact && [
      heading("lead", h("span", { class: "unseen" }, "Against the first")),
      heading("likes", "Likes"),
      columns.map(({ name }) => heading("extra", name, name)),
    ],
    heading("score", scoreName(board)),
  );
}

/**
 * Puts rows in order. It moves the others around a row that has the focus, which a move would take from it.
 * @param {HTMLTableSectionElement} body
 * @param {HTMLTableRowElement[]} rows
 */
function reorder(body, rows) {
  const listed = new Set(rows);
  const gone = [...body.rows].filter((row) => !listed.has(row));
  if (gone.some((row) => row.contains(document.activeElement))) keepFocus(body);
  for (const row of gone) row.remove();
  rows.forEach((row, index) => {
    if (row.contains(document.activeElement)) while (body.rows[index] !== row) body.append(body.rows[index]);
    else if (body.rows[index] !== row) body.insertBefore(row, body.rows[index] ?? null);
  });
}

/**
 * Makes a change, then plays each row from where it was seen to where it now is. New rows come from below.
 * @param {HTMLTableSectionElement} body
 * @param {() => void} change
 */
function slide(body, change) {
  const top = (/** @type {Element} */ row) => row.getBoundingClientRect().top - body.getBoundingClientRect().top;
  const before = new Map([...body.rows].map((row, index) => [row, { index, top: top(row) }]));
  const bottom = body.offsetHeight;
  change();
  const moved = [...body.rows].filter((row, index) => before.get(row)?.index !== index);
  for (const animation of moved.flatMap((row) => row.getAnimations())) if (animation.id === "slide") animation.cancel();
  const distances = moved.map((row) => (before.get(row)?.top ?? bottom) - top(row));
  moved.forEach((row, index) => {
    const zIndex = distances[index] > 0 ? 2 : 1; // whoever overtakes passes in front
    row.animate(
      { transform: [`translateY(${distances[index]}px)`, "none"], zIndex: [zIndex, zIndex] },
      { id: "slide", duration: 600, easing: "cubic-bezier(0.3, 0.9, 0.3, 1)" },
    );
  });
}

/** @param {HTMLElement} row */
function flash(row) {
  row.animate([{ backgroundColor: "var(--flash)", offset: 0 }], { duration: 1800, easing: "ease-out" });
}
