import { parseExact } from "./json.js";

/** The server's address. It is found from this file's, so that a proxy may add a path prefix. */
export const root = new URL("../../../", import.meta.url);

/** The most items that the API lists in one reply. */
export const largestPage = 1000;

/** A call that failed, with the API's stable code. The status is 0 if the server gave no answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} detail
   */
  constructor(status, code, detail) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

let credentials = { key: "", onRefused() {} };

/**
 * Has every later call carry a key, if there is one, and tell when the server asks for another.
 * @param {typeof credentials} next
 */
export function authorize(next) {
  credentials = next;
}

/**
 * A template tag that makes each value one segment of a path.
 * @param {TemplateStringsArray} parts
 * @param {...string} values
 */
export function path(parts, ...values) {
  // A browser resolves these however they are escaped, and the call would reach another route.
  const dots = values.find((value) => value === "." || value === "..");
  if (dots) throw new ApiError(422, "invalid", `“${dots}” cannot be an id.`);
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * Writes a query string with its "?", leaving out what is empty.
 * @param {Query} query
 */
export function search(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** @typedef {{query?: Query, body?: object, signal?: AbortSignal}} Options */

/**
 * Sends a request, and throws unless it succeeds.
 * @param {string} method
 * @param {string} route
 * @param {Options} options
 */
export async function request(method, route, { query = {}, body, signal }) {
  const headers = new Headers();
  if (credentials.key) headers.set("Authorization", `Bearer ${credentials.key}`);
  if (body) headers.set("Content-Type", method === "PATCH" ? "application/merge-patch+json" : "application/json");
  const init = { method, headers, signal, body: body && JSON.stringify(body) };
  const response = await fetch(new URL(route + search(query), root), { ...init, cache: "no-store" }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(0, "unreachable", "The server did not answer. Check that it is running.");
  });
  if (response.ok) return response;
  if (response.status === 401) credentials.onRefused();
  const problem = await response.json().catch(() => ({})); // a proxy's error page is not JSON
  throw new ApiError(response.status, problem.code ?? "", problem.detail ?? `The server answered ${response.status}.`);
}

/**
 * Calls a route and returns its reply, if it has one.
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function call(method, route, options = {}) {
  const text = await (await request(method, route, options)).text();
  return text ? parseExact(text) : undefined;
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
    const page = await get(route, { ...query, limit: largestPage, cursor }, signal);
    yield page;
    cursor = page.next_cursor;
  } while (cursor);
}

/**
 * Makes a handler for `catch` that turns the error with one code into undefined.
 * @param {string} code
 */
export function absentOn(code) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof ApiError && error.code === code) return undefined;
    throw error;
  };
}
