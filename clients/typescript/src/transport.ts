import { Alarm, pauseAfter, sleep } from "./backoff.js";
import { type ErrorCode, hasCode, invalid, LaurelError, unavailable } from "./error.js";
import { parse, stringify } from "./json.js";
import { routes } from "./schema.js";
import type { Body, Conditions, Options, Query, Reply, Route } from "./types.js";

/** One call of a route. */
export interface Call<R extends Route = Route> extends Conditions {
  /** The values of the path's variable parts, in order. */
  ids?: string[];
  query?: Query<R>;
  body?: Body<R>;
  file?: BodyInit;
  /** The milliseconds after which a repeat could be applied a second time. */
  safeFor?: number;
}

/** These may rightly take longer than an attempt's timeout. */
const slow: Route[] = [
  "putBoard",
  "patchBoard",
  "deleteBoard",
  "clearBoard",
  "removeEntry",
  "voidSubmissions",
  "putMatch",
  "deleteMatch",
  "makeFinals",
  "ban",
  "unban",
  "banEverywhere",
  "unbanEverywhere",
  "eraseMember",
  "importFile",
  "exportFile",
  "backUp",
];

/** A probe should learn of a failure at once, and a key's secret is shown only once. */
const neverRepeated: Route[] = ["checkHealth", "checkReadiness", "createKey"];

/** What a deletion answers if an earlier attempt, whose reply was lost, has done it. */
const alreadyGone: Partial<Record<Route, ErrorCode>> = {
  deleteBoard: "board_not_found",
  deleteKey: "key_not_found",
  deleteMatch: "match_not_found",
};

/** Makes the requests of a client, and repeats them. */
export class Transport {
  readonly #options: Options;
  readonly #url: string;

  constructor(options: Options) {
    if (!/^https?:\/\/[^@?#/\s]+(\/[^?#\s]*)?$/.test(options.url)) {
      // The address is not repeated, because it may hold a password.
      throw new TypeError('url must look like "http://127.0.0.1:7373", without a password or a query');
    }
    if (options.key && options.token) throw new TypeError("give a key or a token, not both");
    this.#options = { ...options };
    this.#url = options.url.replace(/\/+$/, "");
  }

  /** Makes a call, and returns its JSON. */
  call<R extends Route>(route: R, call: Call<R>): Promise<Reply<R>> {
    return this.retry(route, call, (response) => this.json(response));
  }

  /** Makes a call whose reply may be long. It is repeated only until the reply begins. */
  download<R extends Route>(route: R, call: Call<R>): Promise<Response> {
    return this.retry(route, call, async (response) => response);
  }

  /** Makes a call until it gives anything but `unavailable`, or there is no time for another attempt. */
  async retry<R extends Route, T>(route: R, call: Call<R>, read: (response: Response) => Promise<T>): Promise<T> {
    const { retryFor = 30_000, attemptTimeout = 10_000 } = this.#options;
    const request = this.prepare(route, call);
    const isRepeated = !neverRepeated.includes(route);
    const isTimed = isRepeated && !slow.includes(route);
    const safeUntil = Date.now() + (call.safeFor ?? Infinity);
    let deadline: number | undefined;
    for (let failures = 0; ; failures++) {
      const alarm = isTimed ? new Alarm(attemptTimeout * 2 ** failures, call.signal) : undefined;
      let pause: number, failure: unknown;
      try {
        return await read(await request(alarm?.signal ?? call.signal));
      } catch (error) {
        call.signal?.throwIfAborted();
        const gone = alreadyGone[route];
        if (failures > 0 && gone && hasCode(error, gone)) return undefined as T;
        if (failures > 0 && hasCode(error, "precondition_failed")) {
          throw unavailable("a reply was lost and the condition no longer holds, perhaps through this call; read again", error);
        }
        if (!hasCode(error, "unavailable") || !isRepeated) throw error;
        failure = error;
        deadline ??= Date.now() + retryFor;
        pause = pauseAfter(failures, error.retryAfter);
        if (Date.now() + pause >= deadline) throw error;
      } finally {
        alarm?.end();
      }
      await sleep(pause, call.signal);
      // A phone may have slept for hours meanwhile.
      if (Date.now() > safeUntil) throw unavailable("no reply came while it was safe to send this again", failure);
    }
  }

  /** Returns a function that makes one attempt at a call, and gives a reply that has begun well. */
  prepare<R extends Route>(route: R, call: Call<R>): (signal?: AbortSignal) => Promise<Response> {
    const [method, path] = routes[route];
    const url = this.#url + fillPath(path, call.ids) + writeQuery(call.query);
    const body = call.file ?? (call.body === undefined ? undefined : stringify(call.body));
    const { key, token, scores, fetch: send = fetch } = this.#options;

    const headers: Record<string, string> = {};
    if (call.body) headers["Content-Type"] = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    if (call.ifMatch !== undefined) headers["If-Match"] = call.ifMatch;
    if (call.ifNoneMatch !== undefined) headers["If-None-Match"] = call.ifNoneMatch;
    if (scores === "strings") headers["Prefer"] = "scores=strings";

    return async (signal) => {
      const credential = (key || (typeof token === "function" ? await token() : token))?.trim();
      // fetch would refuse it too, with an error that shows it and looks like a lost reply.
      if (credential && /[^ -~]/.test(credential)) throw invalid("the key or token has a character that no header can");
      if (credential) headers["Authorization"] = `Bearer ${credential}`;
      // Following a redirect would turn a write into a GET that seems to succeed.
      const response = await this.orLost(send(url, { method, headers, body, signal, redirect: "manual" }));
      if (response.ok && !hasType(response, "text/html")) return response;
      throw await this.#refusal(response);
    };
  }

  async json(response: Response): Promise<any> {
    const text = await this.orLost(response.text());
    if (response.status === 204) return undefined;
    try {
      return parse(text);
    } catch (cause) {
      // Where a proxy marks the end of a body only by hanging up, one that was cut off shows in no other way.
      throw hasType(response, "application/") ? this.#lost(cause) : this.notLaurel(response);
    }
  }

  orLost<T>(pending: Promise<T>): Promise<T> {
    return pending.catch((cause) => Promise.reject(this.#lost(cause)));
  }

  notLaurel({ status }: Response): LaurelError {
    const detail = `the answer from ${this.#url} (status ${status}) is not Laurel's; check the url`;
    return new LaurelError({ code: "not_laurel", status, detail });
  }

  #lost(cause: unknown): LaurelError {
    // A browser gives a script no way to tell the two apart.
    const hint = "document" in globalThis ? ", or its --cors-origin does not allow this page" : "";
    return unavailable(`no complete reply from ${this.#url}${hint}`, cause);
  }

  async #refusal(response: Response): Promise<LaurelError> {
    const { status } = response;
    const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
    if (hasType(response, "application/problem+json")) {
      const problem = await this.json(response);
      if (problem?.code) return new LaurelError({ ...problem, status, retryAfter });
    }
    await response.body?.cancel().catch(() => {});
    if (status < 500) return this.notLaurel(response);
    // A proxy speaks for a server that is away.
    return new LaurelError({ code: "unavailable", status, detail: `${this.#url} answered ${status}`, retryAfter });
  }
}

export function hasType(response: Response, type: string): boolean {
  return response.headers.get("Content-Type")?.startsWith(type) ?? false;
}

function fillPath(path: string, ids: string[] = []): string {
  let next = 0;
  return path.replace(/\{(\w+)\}/g, (_, name) => {
    const id = ids[next++];
    // As part of a path, these would name another route, or the member "undefined".
    if (id == null || typeof id === "object" || ["", ".", ".."].includes(id)) {
      throw invalid(`${JSON.stringify(id)} cannot be the id of a ${name}`);
    }
    return escape(id);
  });
}

function writeQuery(query: unknown): string {
  const pairs = Object.entries(query ?? {})
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => [value].flat().map((item) => `${escape(name)}=${escape(item ?? "")}`));
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

function escape(text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw invalid(`${JSON.stringify(text)} has half of a character`);
  }
}
