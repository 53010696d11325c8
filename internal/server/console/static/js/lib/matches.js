// What differs between the kinds of board that are made of matches.

/**
 * Undefined for a board of scores.
 * @param {{matches?: MatchRules}} board or a draft of one
 */
export function styleOf({ matches }) {
  if (!matches?.system) return undefined;
  if (matches.system !== "points") return "ladder";
  return matches.places?.length ? "series" : "league";
}

/** @param {Board} board */
export function needsTwoSides(board) {
  return styleOf(board) === "league" || board.matches?.system === "elo";
}

/** @param {{matches?: MatchRules}} board */
export function hasDeviation({ matches }) {
  return matches?.system === "glicko2" || matches?.system === "openskill";
}

/**
 * How many more matches a member must play to be ranked.
 * @type {(board: Board, entry: Pick<Entry, "record">) => number}
 */
export function matchesToGo({ matches }, { record }) {
  return matches && record ? Math.max(0, (matches.min_matches ?? 1) - record.played) : 0;
}

/** @type {Record<MatchRules["system"], string>} */
export const systemNames = { points: "Points", elo: "Elo", glicko2: "Glicko-2", openskill: "OpenSkill" };

/** @param {Board} board */
export function scoreName(board) {
  if (board.matches) return styleOf(board) === "ladder" ? "Rating" : "Points";
  return board.format === "time" ? "Time" : "Score";
}
