import { get } from "./api.js";

/** What the server lets this caller do. Screens leave out the controls that it would refuse. */
export const may = { write: false, administer: false };

/** @param {AbortSignal} [signal] */
export async function learnRights(signal) {
  Object.assign(may, await get("console/rights", {}, signal));
}
