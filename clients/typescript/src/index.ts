export type { Board } from "./board.js";
export { type ErrorCode, LaurelError } from "./error.js";
export { Laurel } from "./laurel.js";
export type { Member } from "./member.js";
export { pages } from "./pages.js";
export type * from "./schema.js";
export type { CallOptions, Conditions, GuestOptions, GuestStore, Input, Options, Query } from "./types.js";
