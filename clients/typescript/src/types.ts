import type { operations, Score } from "./schema.js";

/** The name of a route in the OpenAPI description. */
export type Route = keyof operations;

/** Whoever calls may give a bigint for a score, and a Date for an instant. */
export type Input<T> = T extends readonly (infer Item)[]
  ? readonly Input<Item>[]
  : T extends object
    ? { [Field in keyof T]: InputField<Field, T[Field]> }
    : T;

type InputField<Field, Value> = [Score] extends [Value]
  ? Value | bigint
  : Field extends "at" | "since" | "until" | "starts_at" | "ends_at"
    ? Value | Date
    : Field extends "gte" | "gt" | "lte" | "lt"
      ? Value | Score | bigint
      : Input<Value>;

/** The query parameters of a route, by their names in the API. */
export type Query<R extends Route> = Input<NonNullable<operations[R]["parameters"]["query"]>>;

/** The JSON that a route takes. */
export type Body<R extends Route> =
  NonNullable<operations[R]["requestBody"]> extends { content: infer Content } ? Input<Content[keyof Content]> : never;

/** The JSON that a route gives. */
export type Reply<R extends Route> = operations[R]["responses"] extends {
  200: { content: { "application/json": infer Json } };
}
  ? Json
  : void;

export interface Options {
  /** The server's address, which may end in a path. */
  url: string;
  /** An admin key or a server key. Never ship one to players. */
  key?: string;
  /** A player token, or a function that is asked for one before each request, so that it can be renewed. */
  token?: string | (() => string | Promise<string>);
  /** With `"strings"`, every score is a string. Otherwise it is a number wherever that holds it exactly. */
  scores?: "numbers" | "strings";
  /** For how many milliseconds a call goes on trying after its first failure. The default is 30,000; 0 tries once. */
  retryFor?: number;
  /**
   * How many milliseconds the first attempt waits before its reply is taken for lost. Each further one waits twice
   * as long. The default is 10,000. Calls that sweep a board or carry a file wait as long as they need.
   */
  attemptTimeout?: number;
  /** Takes the place of the global `fetch`. */
  fetch?: typeof fetch;
}

/** Where a guest's secret is kept. `localStorage` is one; the methods may also return promises. */
export interface GuestStore {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
}

export interface GuestOptions extends Omit<Options, "key" | "token">, CallOptions {
  /** The name for a guest who has to be made. One who is found keeps theirs. */
  name?: string;
  /** The default is `localStorage`. */
  store?: GuestStore;
}

export interface CallOptions {
  /** Ends the call and its retries, which then throws the signal's reason. `AbortSignal.timeout` gives a deadline. */
  signal?: AbortSignal;
}

/** A change of rules that is made only if the board is as expected, and otherwise throws `precondition_failed`. */
export interface Conditions extends CallOptions {
  /** The `etag` from `taggedInfo`. */
  ifMatch?: string;
  /** Only if there is no such board. */
  ifNoneMatch?: "*";
}
