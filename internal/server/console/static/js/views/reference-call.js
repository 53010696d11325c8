import { root, search } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { toast } from "../ui/toast.js";
import { prose } from "./reference-schema.js";

/** The routes whose examples make what the other examples read. */
const preparingRoutes = [
  ["put", "/v1/boards/{board}"],
  ["post", "/v1/boards/{board}/batch"],
  ["put", "/v1/members/{member}"],
  ["put", "/v1/members/{member}/friends"],
  ["put", "/v1/boards/{board}/matches/{id}"],
];

/** The description's own example is a board of the demo and the README, which a pasted call must not change. */
const inPlaceOfArcade = "example";

const cup = "example-cup";
const finalsRoute = "/v1/boards/{board}/finals/{period}";

/** Some routes need rules that do not go with the example board's, so their calls use a board of their own. */
const ownBoards = [
  {
    routes: /\/leagues\//,
    board: "example-league",
    rules: { periods: ["week"], leagues: { divisions: [{ name: "bronze", promote: 5 }, { name: "silver" }] } },
  },
  { routes: /\/matches\b/, board: "example-ladder", rules: { matches: { system: "elo" } } },
  { routes: /\/(entrants|finals)\b/, board: cup, rules: { periods: ["week"], tournament: { attempts: 3 } } },
];

/** What a call needs that no example can hold. */
const provisos = new Map([
  ["/v1/guests", "It needs a server that was started with `--guests`."],
  ["/v1/guests/{member}/token", "Put in the `member` and the `secret` that you got by making a guest."],
]);

/** @param {string} route */
function onItsBoard(route) {
  const own = ownBoards.find(({ routes }) => routes.test(route));
  return own ? route.replace("{board}", own.board) : route;
}

/**
 * A curl command for a route, made of the examples in its description.
 * @param {string} method
 * @param {string} route
 * @param {Operation} operation whose parameters are resolved
 * @param {boolean} keyed the server has keys
 */
export function exampleCall(method, route, operation, keyed) {
  const proviso = provisos.get(route);
  return [
    copyable("Call", curlCommand(method, onItsBoard(route), operation, keyed)),
    proviso && h("p", {}, prose(proviso)),
  ];
}

/**
 * The commands after which each route's example works.
 * @param {(method: string, route: string) => Operation} describe
 * @param {boolean} keyed
 */
export function preparingCalls(describe, keyed) {
  /** @type {(method: string, route: string) => string} */
  const asDescribed = (method, route) => curlCommand(method, onItsBoard(route), describe(method, route), keyed);
  /** @type {(method: string, route: string, board: string, example: object) => string} */
  const sending = (method, route, board, example) => {
    const requestBody = { content: { "application/json": { example } } };
    return curlCommand(method, route.replace("{board}", board), { ...describe(method, route), requestBody }, keyed);
  };
  const period = describe("put", finalsRoute).parameters?.find(({ name }) => name === "period")?.example;
  const commands = [
    ...ownBoards.map(({ board, rules }) => sending("put", "/v1/boards/{board}", board, rules)),
    ...preparingRoutes.map(([method, route]) => asDescribed(method, route)),
    // Finals need a closed period, so a past one gets its score before the board has the rule that closes it.
    sending("post", "/v1/boards/{board}/scores", cup, { member: "ana", score: 90, period }),
    sending("patch", "/v1/boards/{board}", cup, { close_after: "0s" }),
    asDescribed("put", finalsRoute),
  ];
  return copyable("Calls", commands.join("\n"));
}

/** @type {(heading: string, command: string) => Child} */
function copyable(heading, command) {
  const code = h("pre", { class: "call", tabindex: 0 }, command);
  async function copy() {
    getSelection()?.selectAllChildren(code);
    // A page that is not served over HTTPS has no clipboard.
    const copied = await navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    toast(copied ? "The call is copied." : "The call is selected. Copy it with the keyboard.");
  }
  return [h("h3", {}, heading, h("button", { class: "quiet", onclick: copy }, "Copy")), code];
}

/** @type {(method: string, route: string, operation: Operation, keyed: boolean) => string} */
function curlCommand(method, route, { parameters = [], requestBody, responses = {}, security = [] }, keyed) {
  const example = (/** @type {string} */ name) =>
    String(parameters.find((each) => each.name === name)?.example ?? name);
  const required = parameters.filter((each) => each.in === "query" && each.required);
  const query = search(Object.fromEntries(required.map(({ name }) => [name, example(name)])));
  const address = new URL(
    route.slice(1).replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(example(name))) + query,
    root,
  );
  const [[mediaType, { example: body } = {}] = []] = Object.entries(requestBody?.content ?? {});
  const replyTypes = Object.keys(responses["200"]?.content ?? {});
  const lines = [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}${quoted(address.href)}`,
    keyed && security.length > 0 && '-H "Authorization: Bearer $LAUREL_KEY"',
    replyTypes[0] === "text/event-stream" && "--no-buffer",
    replyTypes.includes("application/octet-stream") && "--output laurel.backup",
    body !== undefined && `-H ${quoted(`Content-Type: ${mediaType}`)}`,
    body !== undefined && `--data-binary ${quoted(typeof body === "string" ? body : JSON.stringify(body))}`,
  ];
  return lines
    .filter(Boolean)
    .join(" \\\n  ")
    .replace(/(?<=[/"])arcade\b/g, inPlaceOfArcade);
}

/** @param {string} text */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
