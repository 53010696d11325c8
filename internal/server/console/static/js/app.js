// The console's entry point: it opens the screen that the address names.

import { auditScreen } from "./access/audit.js";
import { keysScreen } from "./access/keys.js";
import { importScreen } from "./files/import.js";
import { ApiError, authorize, get, hasCode } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { links, refresh } from "./lib/links.js";
import { forgetRights, learnRights } from "./lib/rights.js";
import { forgetKey, storedKey } from "./lib/session.js";
import { dismissDialogs } from "./ui/dialog.js";
import { mountShell } from "./ui/shell.js";
import { banner, errorState, explain, loadingState } from "./ui/states.js";
import { bansScreen } from "./views/bans.js";
import { boardsScreen } from "./views/boards.js";
import { matchesScreen } from "./matches/screen.js";
import { memberScreen } from "./member/screen.js";
import { newBoardScreen } from "./views/new-board.js";
import { entrantsScreen } from "./prizes/entrants.js";
import { finalsScreen } from "./prizes/finals.js";
import { rankingScreen } from "./ranking/screen.js";
import { referenceScreen } from "./views/reference.js";
import { rulesScreen } from "./views/rules.js";
import { signInScreen } from "./views/sign-in.js";

/** @type {[RegExp, (visit: Visit) => Promise<Child>][]} */
const screens = [
  [/^(#\/)?$/, boardsScreen],
  [/^#\/new$/, newBoardScreen],
  [/^#\/import$/, importScreen],
  [/^#\/keys$/, keysScreen],
  [/^#\/audit$/, auditScreen],
  [/^#\/api$/, referenceScreen],
  [/^#\/boards\/(?<board>[^/]+)$/, rankingScreen],
  [/^#\/boards\/(?<board>[^/]+)\/matches$/, matchesScreen],
  [/^#\/boards\/(?<board>[^/]+)\/rules$/, rulesScreen],
  [/^#\/boards\/(?<board>[^/]+)\/entrants$/, entrantsScreen],
  [/^#\/boards\/(?<board>[^/]+)\/finals$/, finalsScreen],
  [/^#\/boards\/(?<board>[^/]+)\/bans$/, bansScreen],
  [/^#\/boards\/(?<board>[^/]+)\/import$/, importScreen],
  [/^#\/boards\/(?<board>[^/]+)\/members\/(?<member>[^/]+)$/, memberScreen],
];

/** The sidebar is a short cut; the screen of boards lists them all. */
const boardsInSidebar = 20;

const shell = mountShell();
let leaving = new AbortController();
/** @type {string | undefined} the key whose rights are known */
let rightsKey;
let shownRoute = location.hash.split("?")[0];
let shownAddress = "";

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [route, query] = location.hash.split("?");

  // The API's description is public, so its screen stays open to someone who has no key.
  authorize(storedKey(), route === links.reference ? forgetKey : askForKey);
  get("v1/boards", { limit: boardsInSidebar }, signal).then(
    (reply) => shell.listBoards(reply.boards),
    () => signal.aborted || shell.listBoards([]), // the screen itself reports what is wrong
  );

  dismissDialogs();
  shell.update();
  shell.main.ariaBusy = "true";
  const content = await load(route, new URLSearchParams(query), signal).catch(failure);
  if (signal.aborted) return;
  present(content);
  if (route !== shownRoute) scrollTo(0, 0);
  shownRoute = route;
}

/** @type {(route: string, query: URLSearchParams, signal: AbortSignal) => Promise<Child>} */
async function load(route, query, signal) {
  if (route !== links.reference && rightsKey !== storedKey()) {
    await learnRights(signal);
    rightsKey = storedKey();
    shell.update();
  }
  for (const [pattern, screen] of screens) {
    const match = pattern.exec(route);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    return openForgivingly(screen, { params: Object.fromEntries(params), query, signal });
  }
  throw new ApiError(422, { code: "invalid", detail: "The console has no screen at this address." });
}

/**
 * Opens a screen. If a part of the address's query is mistyped or has expired, it is left out, and the screen says so.
 * @type {(screen: (visit: Visit) => Promise<Child>, visit: Visit) => Promise<Child>}
 */
async function openForgivingly(screen, visit) {
  const attempt = new AbortController();
  try {
    return await screen({ ...visit, signal: AbortSignal.any([visit.signal, attempt.signal]) });
  } catch (error) {
    attempt.abort();
    if (!hasCode(error, "invalid", "period_not_found") || !error.field || !visit.query.has(error.field)) throw error;
    const query = new URLSearchParams(visit.query);
    query.delete(error.field);
    const leftOut = `${error.field}=${visit.query.get(error.field)}`;
    const notice = banner("warning", ["This is shown without ", h("code", {}, leftOut), `. ${explain(error)}`]);
    return [notice, await openForgivingly(screen, { ...visit, query })];
  }
}

/** @param {unknown} error */
function failure(error) {
  const mayPass = !hasCode(error, "invalid", "forbidden");
  return errorState(
    error,
    mayPass && h("button", { onclick: refresh }, "Try again"),
    h("a", { class: "button", href: links.boards }, "All boards"),
  );
}

/**
 * Swaps the screen. The focus stays on a control that the new screen has too, such as a picker.
 * @param {Child} content
 */
function present(content) {
  const focused = document.activeElement;
  fill(shell.main, content);
  shell.main.ariaBusy = null;
  const heading = shell.main.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · Laurel` : "Laurel";
  const isRedrawn = location.hash === shownAddress && shell.main.contains(document.activeElement);
  shownAddress = location.hash;
  /** @type {HTMLElement | null} */
  const wanted = shell.main.querySelector("[autofocus]") ?? document.getElementById(focused?.id ?? "");
  if (wanted || !isRedrawn) (wanted ?? shell.main).focus({ preventScroll: true });
}

function askForKey() {
  if (leaving.signal.aborted) return;
  leaving.abort();
  forgetKey();
  rightsKey = undefined;
  forgetRights();
  dismissDialogs();
  shell.listBoards([]);
  present(signInScreen());
}

fill(shell.main, loadingState(8));
addEventListener("hashchange", open);
open();
