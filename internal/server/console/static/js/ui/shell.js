import { fill, h, whenChanged } from "../lib/dom.js";
import { boardTitle } from "../lib/format.js";
import { go, links } from "../lib/links.js";
import { may } from "../lib/rights.js";
import { forgetKey, storedKey } from "../lib/session.js";
import { icon, mark } from "./icons.js";
import { toasts } from "./toast.js";

const themeItem = "laurel.theme";

/**
 * The sidebar's items below the boards, each with the right that it takes.
 * @type {{label: string, icon: Parameters<typeof icon>[0], href: string, needs: keyof typeof may}[]}
 */
const destinations = [
  { label: "New board", icon: "plus", href: links.newBoard, needs: "administer" },
  { label: "Board from a file", icon: "upload", href: links.importBoard, needs: "administer" },
  { label: "Keys", icon: "key", href: links.keys, needs: "oversee" },
  { label: "Audit", icon: "list", href: links.audit(), needs: "oversee" },
];

/** The frame around every screen. */
export function mountShell() {
  const main = h("main", { tabindex: -1 });
  const boardList = h("div", { class: "board-list" });
  /** @type {(name: Parameters<typeof icon>[0], label: string) => Child} */
  const labelled = (name, label) => [icon(name), h("span", {}, label)];
  const signOut = h("button", { id: "sign-out", onclick: leave }, labelled("leave", "Sign out"));
  const items = destinations.map((to) => h("a", { class: "item", href: to.href }, labelled(to.icon, to.label)));
  const nav = h(
    "nav",
    { class: "sidebar", "aria-label": "Console" },
    h("a", { class: "brand", href: links.boards }, mark(), "Laurel"),
    h("a", { class: "item", href: links.boards }, labelled("boards", "Boards")),
    boardList,
    items,
    h("a", { class: "item apart", href: links.reference }, labelled("code", "API reference")),
    h("button", { id: "theme", onclick: switchTheme }, labelled("theme", "Light or dark")),
    signOut,
  );
  document.documentElement.dataset.theme = localStorage.getItem(themeItem) ?? "";
  document.body.append(
    h("button", { class: "skip", onclick: () => main.focus() }, "Skip to the content"),
    nav,
    main,
    toasts,
  );

  const drawBoards = whenChanged((/** @type {Board[]} */ boards) =>
    fill(
      boardList,
      boards.map((board) => h("a", { class: "item", href: links.ranking(board.id) }, h("bdi", {}, boardTitle(board)))),
    ),
  );

  /** Marks the item that leads to the open screen, and hides those that the caller may not use. */
  function update() {
    const here = `${location.hash.split("?")[0] || links.boards}/`;
    for (const item of nav.querySelectorAll("a.item")) {
      item.ariaCurrent = here.startsWith(`${item.getAttribute("href")}/`) ? "page" : null;
    }
    destinations.forEach(({ needs }, index) => (items[index].hidden = !may[needs]));
    signOut.hidden = !storedKey();
  }

  return {
    main,
    update,
    /** @param {Board[]} boards */
    listBoards(boards) {
      drawBoards(boards);
      update();
    },
  };
}

function leave() {
  forgetKey();
  go(links.boards);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem(themeItem, dataset.theme);
}
