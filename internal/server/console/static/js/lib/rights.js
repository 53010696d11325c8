import { ApiError, get } from "./api.js";

const noRights = {
  /** ban, correct, void and remove */
  moderate: false,
  /** submit and import */
  write: false,
  /** make, change, empty and delete boards */
  administer: false,
  /** do those things to what all boards share too, and search members */
  share: false,
  /** see the keys and the audit */
  oversee: false,
};

/** What the server lets this caller do. Screens leave out the controls that it would refuse. */
export const may = { ...noRights };

/** Who is signed in. `boards` is the prefix of the only boards that their key reaches. */
export const caller = { name: "", boards: "", keyless: false };

/** @param {AbortSignal} [signal] */
export async function learnRights(signal) {
  const rights = await get("console/rights", {}, signal);
  Object.assign(may, rights.may);
  Object.assign(caller, rights.caller);
}

export function forgetRights() {
  Object.assign(may, noRights);
}

/** @param {string} screen */
export function mustOversee(screen) {
  const detail = `${screen} can be seen only with an admin key that reaches every board.`;
  if (!may.oversee) throw new ApiError(403, { code: "forbidden", detail });
}
