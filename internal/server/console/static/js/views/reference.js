import { get, hasCode, root } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { learnRights } from "../lib/rights.js";
import { storedKey } from "../lib/session.js";
import { pageHeader } from "../ui/cards.js";
import { searchBox } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { exampleCall, preparingCalls } from "./reference-call.js";
import { prose, schemaReader } from "./reference-schema.js";

const methods = ["get", "post", "put", "patch", "delete"];

const aboutPreparing =
  "Each route below has a call to paste into a shell. Run these once, first: they make the boards `example`, " +
  "`example-league`, `example-ladder` and `example-cup`, and replace the profile and friends of the member `ana`.";

/**
 * The API reference, drawn from the server's own OpenAPI description.
 * @param {Visit} visit
 */
export async function referenceScreen({ signal }) {
  /** @type {OpenAPI} */
  const api = await get("openapi.json", {}, signal);
  const keyed = await learnRights(signal).then(
    () => storedKey() !== "",
    (error) => hasCode(error, "unauthorized"),
  );
  const reader = schemaReader(api);
  const routes = Object.entries(api.paths).flatMap(([route, item]) =>
    methods
      .filter((method) => item[method])
      .map((method) => ({
        tag: item[method].tags?.[0] ?? "Other",
        words: `${method} ${route} ${item[method].summary}`.toLowerCase(),
        element: operationDetails(method, route, item[method], reader, keyed),
      })),
  );
  const tags = new Set([...(api.tags ?? []).map(({ name }) => name), ...routes.map(({ tag }) => tag)]);
  const groups = [...tags].map((tag) => {
    const own = routes.filter((route) => route.tag === tag);
    const about = api.tags?.find(({ name }) => name === tag)?.description;
    const header = h("header", {}, h("h2", {}, tag), about && h("span", {}, prose(about)));
    return {
      own,
      element: h(
        "section",
        { class: "card routes" },
        header,
        own.map(({ element }) => element),
      ),
    };
  });

  const nothing = h("p", { class: "notice" }, "No route matches");
  const { element: finder, box: filter } = searchBox("filter", "Filter routes");
  filter.addEventListener("input", applyFilter);
  function applyFilter() {
    const wanted = filter.value.toLowerCase().split(/\s+/);
    for (const { words, element } of routes) element.hidden = !wanted.every((word) => words.includes(word));
    for (const { own, element } of groups) element.hidden = own.every((route) => route.element.hidden);
    nothing.hidden = groups.some(({ element }) => !element.hidden);
  }
  applyFilter();

  const download = h(
    "a",
    { class: "button", href: new URL("openapi.json", root).href, download: true },
    icon("download"),
    "OpenAPI",
  );
  return [
    pageHeader("API reference", "Every route of this server.", finder, download),
    api.info.description && h("p", { class: "introduction" }, prose(api.info.description)),
    preparingCard(api, reader, keyed),
    groups.map(({ element }) => element),
    nothing,
  ];
}

/** @type {(api: OpenAPI, reader: ReturnType<typeof schemaReader>, keyed: boolean) => HTMLElement} */
function preparingCard(api, reader, keyed) {
  /** @type {(method: string, route: string) => Operation} */
  const describe = (method, route) => {
    const operation = api.paths[route][method];
    return { ...operation, parameters: operation.parameters?.map(reader.resolve) };
  };
  const about = prose(aboutPreparing + (keyed ? " Set `LAUREL_KEY` to an admin key." : ""));
  const details = h(
    "details",
    { id: "prepare", class: "operation" },
    h("summary", {}, h("strong", {}, "Before you try the calls")),
    h("div", {}, h("p", {}, about), preparingCalls(describe, keyed)),
  );
  return h("section", { class: "card" }, details);
}

/**
 * @param {string} method
 * @param {string} route
 * @param {Operation} operation
 * @param {ReturnType<typeof schemaReader>} reader
 * @param {boolean} keyed the server has keys
 */
function operationDetails(method, route, operation, reader, keyed) {
  const summary = h(
    "summary",
    {},
    h("span", { class: `method ${method}` }, method.toUpperCase()),
    h("code", {}, route),
    h("span", { class: "about" }, operation.summary),
  );
  const details = h("details", { class: "operation" }, summary);
  const body = () => {
    const parameters = operation.parameters?.map(reader.resolve) ?? [];
    const replies = Object.entries(operation.responses ?? {});
    return h(
      "div",
      {},
      operation.description && h("p", {}, prose(operation.description)),
      exampleCall(method, route, { ...operation, parameters }, keyed),
      parameters.length > 0 && [h("h3", {}, "Parameters"), reader.parameters(parameters)],
      operation.requestBody && reader.payload("Body", operation.requestBody),
      replies.filter(([status]) => status < "400").map(([status, reply]) => reader.payload(`Reply ${status}`, reply)),
      reader.errors(replies.filter(([status]) => status >= "400")),
    );
  };
  details.addEventListener("toggle", () => details.append(body()), { once: true });
  return details;
}
