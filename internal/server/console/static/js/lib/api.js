import { noteServerTime } from "./clock.js";
import { parseExact } from "./json.js";

/** The server's address. It is found from this file's, so that a proxy may add a path prefix. */
export const root = new URL("../../../", import.meta.url);

/** The most items that the API lists in one reply. */
export const largestPage = 1000;

/** How long a reply may take before it counts as lost. A write may have many rankings to sweep. */
const patience = { read: 30_000, write: 120_000 };

/** A call that failed, with the API's stable code. The status is 0 if the server gave no answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem} problem
   */
  constructor(status, { code = "", detail = `The server answered ${status}.`, field, report }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.field = field;
    this.report = report;
  }
}

/**
 * The error for a call whose reply did not arrive.
 * @param {string} method
 */
export function lostReply(method) {
  const detail =
    method === "GET"
      ? "The server did not answer. Check that it is running."
      : "No answer came, so this may or may not have been done. It is safe to try again.";
  return new ApiError(0, { code: "unreachable", detail });
}

/**
 * The error that a failed reply stands for.
 * @param {string} method
 * @param {number} status
 * @param {string} body
 */
export function refusal(method, status, body) {
  if (status === 401) caller.onRefused();
  try {
    return new ApiError(status, parseExact(body));
  } catch {
    // What is not JSON is a proxy's, and says nothing of what the server did.
    return status >= 500 ? lostReply(method) : new ApiError(status, {});
  }
}

/** @type {{headers: Record<string, string>, onRefused: () => void}} */
let caller = { headers: {}, onRefused() {} };

/**
 * Has every later call carry a key, if there is one, and tell when the server asks for another.
 * @param {string} key
 * @param {() => void} [onRefused]
 */
export function authorize(key, onRefused = () => {}) {
  caller = { headers: key ? { Authorization: `Bearer ${key}` } : {}, onRefused };
}

/** Has every later call be judged as a stranger's, even by a server that takes local callers for admins. */
export function stayAnonymous() {
  caller = { headers: { "Laurel-Anonymous": "true" }, onRefused() {} };
}

export function callerHeaders() {
  return caller.headers;
}

/**
 * A template tag that makes each value one segment of a path.
 * @param {TemplateStringsArray} parts
 * @param {...string} values
 */
export function path(parts, ...values) {
  // A browser resolves these however they are escaped, and the call would reach another route.
  const dots = values.find((value) => value === "." || value === "..");
  if (dots) throw new ApiError(422, { code: "invalid", detail: `“${dots}” cannot be an id.` });
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * Writes a query string with its "?", leaving out what is empty. A list repeats its parameter.
 * @param {Query} query
 */
export function search(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const given = pairs.filter(([, value]) => value).map((pair) => pair.map(String));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** @typedef {{query?: Query, body?: object, headers?: Record<string, string>, signal?: AbortSignal}} Options */

/**
 * Sends a request, and throws unless it succeeds. The body of its reply may take as long as it likes.
 * @param {string} method
 * @param {string} route
 * @param {Options} options
 */
export async function request(method, route, { query = {}, body, headers: more, signal }) {
  const headers = new Headers({ ...caller.headers, ...more });
  if (body) headers.set("Content-Type", method === "PATCH" ? "application/merge-patch+json" : "application/json");
  const init = { method, headers, signal, body: body && JSON.stringify(body) };
  const sentAt = Date.now();
  const response = await fetch(new URL(route + search(query), root), { ...init, cache: "no-store" }).catch(() => {
    signal?.throwIfAborted();
    throw lostReply(method);
  });
  noteServerTime(response.headers.get("Date"), sentAt);
  if (!response.ok) throw refusal(method, response.status, await response.text().catch(() => ""));
  return response;
}

/**
 * Calls a route, and returns its reply, if it has one, with the reply's ETag.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 * @returns {Promise<{reply: any, etag: string}>}
 */
export async function exchange(method, route, options = {}) {
  const timeout = AbortSignal.timeout(method === "GET" ? patience.read : patience.write);
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  try {
    const response = await request(method, route, { ...options, signal });
    const text = await response.text();
    // A proxy that compresses replies marks their tags as weak.
    const etag = response.headers.get("ETag")?.replace(/^W\//, "") ?? "";
    return { reply: text ? parseExact(text) : undefined, etag };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error instanceof ApiError ? error : lostReply(method);
  }
}

/**
 * Calls a route and returns its reply, if it has one.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 */
export async function call(method, route, options) {
  return (await exchange(method, route, options)).reply;
}

/**
 * @param {string} route
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 */
export function get(route, query, signal) {
  return call("GET", route, { query, signal });
}

/**
 * Yields every page of a list.
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* pages(route, query, signal) {
  let cursor = "";
  do {
    const page = await get(route, { limit: largestPage, ...query, cursor }, signal);
    yield page;
    cursor = page.next_cursor;
  } while (cursor);
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is ApiError}
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * Makes a handler for `catch` that turns the errors with these codes into undefined.
 * @param {...string} codes
 */
export function absentOn(...codes) {
  return (/** @type {unknown} */ error) => {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  };
}
