// The ways in which a file can be read: as scores, as a match on each row, or as one race.

import { guessFixtures, guessRace, guessRoles } from "./guess.js";

/**
 * @typedef {object} Shape
 * @property {Record<string, string>} roles what a column can be, besides a segment or a tiebreak
 * @property {[roles: string[], what: string][]} needs of each, one role must have a column
 * @property {(report: ImportReport) => import("./columns.js").Roles} guess
 * @property {(columns: Record<string, string>) => Query} query takes the column of each role that has one
 * @property {boolean} [isOfMatches] so the server cannot find its members and results by itself
 */

/** @type {Shape["query"]} */
const plainQuery = (columns) => Object.fromEntries(Object.entries(columns).map(([role, at]) => [`${role}_column`, at]));

/** @type {Record<string, Shape>} */
export const shapes = {
  scores: {
    roles: { member: "Member id", score: "Score", name: "Name", at: "Date and time", id: "Row id" },
    needs: [
      [["member"], "member's id"],
      [["score"], "score"],
    ],
    guess: guessRoles,
    query: plainQuery,
  },
  race: {
    roles: { member: "Member id", place: "Place", score: "Time or score", name: "Name", at: "Date and time" },
    needs: [
      [["member"], "member's id"],
      [["place", "score"], "place, the time or the score"],
    ],
    guess: guessRace,
    query: plainQuery,
    isOfMatches: true,
  },
  fixtures: {
    roles: {
      home: "First side",
      homeScore: "First side's score",
      away: "Second side",
      awayScore: "Second side's score",
      at: "Date and time",
      id: "Match id",
    },
    needs: [
      [["home"], "first side"],
      [["homeScore"], "first side's score"],
      [["away"], "second side"],
      [["awayScore"], "second side's score"],
    ],
    guess: guessFixtures,
    // Until the sides are chosen, any names will have the server show the file's columns.
    query: ({ home = "home", homeScore = "home score", away = "away", awayScore = "away score", ...rest }) => ({
      side: [`${home}=${homeScore}`, `${away}=${awayScore}`],
      ...plainQuery(rest),
    }),
    isOfMatches: true,
  },
};
