import { invalid } from "./error.js";
import { watch } from "./live.js";
import type * as api from "./schema.js";
import { asFirst, hasID, safeFor, withID } from "./submission.js";
import type { Call, Transport } from "./transport.js";
import type { CallOptions, Conditions, Input, Query, Reply, Route } from "./types.js";

type Score = api.Score | bigint;

/** A handle on a board, which need not exist yet. */
export class Board {
  readonly #transport: Transport;
  readonly id: string;

  /** Use `Laurel.board`. */
  constructor(transport: Transport, id: string) {
    this.#transport = transport;
    this.id = id;
  }

  #call<R extends Route>(route: R, call: Call<R>, options?: Conditions): Promise<Reply<R>> {
    return this.#transport.call(route, { ...options, ...call, ids: [this.id, ...(call.ids ?? [])] });
  }

  /** Creates the board or replaces its rules. Those that are left out go back to their defaults, but only `patch` drops `log`. */
  put(rules: Input<api.Rules> = {}, options?: Conditions): Promise<api.BoardInfo> {
    return this.#call("putBoard", { body: rules }, options);
  }

  /** Changes some rules. `null` returns one to its default, and a list is replaced whole. */
  patch(changes: Input<api.RulesPatch>, options?: Conditions): Promise<api.BoardInfo> {
    return this.#call("patchBoard", { body: changes }, options);
  }

  /** A `patch` that may also change most locked rules, and ranks the entries anew. Other writes wait meanwhile. */
  rebuild(changes: Input<api.RulesPatch>, options?: Conditions): Promise<api.BoardInfo> {
    return this.#call("patchBoard", { query: { rebuild: true }, body: changes }, options);
  }

  /** The board's rules, with the defaults filled in. */
  info(options?: CallOptions): Promise<api.BoardInfo> {
    return this.#call("getBoard", {}, options);
  }

  /** The board's rules, with the tag for the `ifMatch` of a change that must not undo another's. */
  taggedInfo(options?: CallOptions): Promise<{ info: api.BoardInfo; etag: string }> {
    return this.#transport.retry("getBoard", { ...options, ids: [this.id] }, async (response) => ({
      info: await this.#transport.json(response),
      etag: response.headers.get("ETag") ?? "",
    }));
  }

  /** Deletes the board and all that belongs to it. */
  delete(options?: CallOptions): Promise<void> {
    return this.#call("deleteBoard", {}, options);
  }

  /** Applies a score once, however often it has to be sent. */
  async submit(
    submission: Input<api.Submission>,
    query?: Query<"submitScore">,
    options?: CallOptions,
  ): Promise<api.Receipt> {
    const call = { body: withID(submission), query, safeFor: safeFor([submission]) };
    return asFirst(await this.#call("submitScore", call, options), submission);
  }

  /** Applies up to 1,000 scores in order. A bad one is listed in `rejected`, and does not stop the others. */
  async submitBatch(scores: readonly Input<api.Submission>[], options?: CallOptions): Promise<api.BatchReceipt> {
    const call = { body: { scores: scores.map(withID) }, safeFor: safeFor(scores) };
    const receipt = await this.#call("submitBatch", call, options);
    return scores.some(hasID)
      ? receipt
      : { ...receipt, accepted: receipt.accepted + receipt.duplicates, duplicates: 0 };
  }

  /** A page of a ranking: by default, the top ten. */
  entries(query?: Query<"listEntries">, options?: CallOptions): Promise<api.Page> {
    return this.#call("listEntries", { query }, options);
  }

  /**
   * Yields a page at once and whenever it changes. It reconnects for as long as it takes, and ends with the loop.
   * It throws if it is refused, as when the board is deleted or the token has expired.
   */
  live(query?: Query<"streamEntries">, options?: CallOptions): AsyncGenerator<api.Page, void, void> {
    return watch(this.#transport, { ...options, ids: [this.id], query });
  }

  /** A member's entry. It throws `entry_not_found` if they are not listed. */
  entry(member: string, query?: Query<"getEntry">, options?: CallOptions): Promise<api.Standing> {
    return this.#call("getEntry", { ids: [member], query }, options);
  }

  /** A member's entry with its neighbours: by default, 5 on either side. */
  around(member: string, query?: Query<"listAround">, options?: CallOptions): Promise<api.Page> {
    return this.#call("listAround", { ids: [member], query }, options);
  }

  /** Ranks a member and their friends among themselves. */
  friends(member: string, query?: Query<"listAmongFriends">, options?: CallOptions): Promise<api.Page> {
    return this.#call("listAmongFriends", { ids: [member], query }, options);
  }

  /** Ranks up to 1,000 members among themselves. */
  lookup(members: readonly string[], query?: Query<"lookUp">, options?: CallOptions): Promise<api.Page> {
    return this.#call("lookUp", { body: { members }, query }, options);
  }

  /** A member's entries in the periods of one kind, newest first. */
  history(member: string, query?: Query<"listHistory">, options?: CallOptions): Promise<api.History> {
    return this.#call("listHistory", { ids: [member], query }, options);
  }

  /** A member's entries in one period: the whole board, then each segment. */
  rankings(member: string, query?: Query<"listRankings">, options?: CallOptions): Promise<api.RankingList> {
    return this.#call("listRankings", { ids: [member], query }, options);
  }

  /** The rank that a score would have. */
  rankOf(score: Score, query?: Omit<Query<"rankScore">, "score">, options?: CallOptions): Promise<api.ScoreRank> {
    return this.#call("rankScore", { query: { ...query, score: String(score) } }, options);
  }

  /** A ranking's size, best, worst, median and histogram. */
  stats(query?: Query<"getStats">, options?: CallOptions): Promise<api.Stats> {
    return this.#call("getStats", { query }, options);
  }

  /** The size and the cutoff of each tier. */
  tiers(query?: Query<"countTiers">, options?: CallOptions): Promise<api.TierCounts> {
    return this.#call("countTiers", { query }, options);
  }

  /** The periods of one kind that have entries, newest first. */
  periods(query?: Query<"listPeriods">, options?: CallOptions): Promise<api.PeriodList> {
    return this.#call("listPeriods", { query }, options);
  }

  /** The segments that have entries in a period. */
  segments(query?: Query<"listSegments">, options?: CallOptions): Promise<api.SegmentList> {
    return this.#call("listSegments", { query }, options);
  }

  /** A member's division, their group, and how they last finished. */
  league(member: string, query?: Query<"getLeague">, options?: CallOptions): Promise<api.League> {
    return this.#call("getLeague", { ids: [member], query }, options);
  }

  /** Sets the division of a member's next seat. */
  setDivision(member: string, division: string, options?: CallOptions): Promise<void> {
    return this.#call("setDivision", { ids: [member], body: { division } }, options);
  }

  /** Enters a match, or replaces the one with this id. */
  putMatch(id: string, match: Input<api.Match>, options?: CallOptions): Promise<api.MatchReceipt> {
    return this.#call("putMatch", { ids: [id], body: match }, options);
  }

  /** A match, with what it did to each member. It throws `match_not_found` if there is none. */
  match(id: string, options?: CallOptions): Promise<api.StoredMatch> {
    return this.#call("getMatch", { ids: [id] }, options);
  }

  /** Takes a match back. */
  deleteMatch(id: string, options?: CallOptions): Promise<void> {
    return this.#call("deleteMatch", { ids: [id] }, options);
  }

  /** The board's matches, or one member's, newest first. */
  matches(query?: Query<"listMatches">, options?: CallOptions): Promise<api.MatchList> {
    return this.#call("listMatches", { query }, options);
  }

  /** Enters a member in the running period of a tournament, or a later one. Only a key may set `extra_attempts`. */
  join(member: string, joining: api.Joining = {}, query?: Query<"join">, options?: CallOptions): Promise<api.Entrant> {
    return this.#call("join", { ids: [member], body: joining, query }, options);
  }

  /** Frees a member's place. It gives no attempt back. */
  leave(member: string, query?: Query<"leave">, options?: CallOptions): Promise<void> {
    return this.#call("leave", { ids: [member], query }, options);
  }

  /** A member's attempts. It throws `entry_not_found` if they have yet to join. */
  entrant(member: string, query?: Query<"getEntrant">, options?: CallOptions): Promise<api.Entrant> {
    return this.#call("getEntrant", { ids: [member], query }, options);
  }

  /** A period's entrants. */
  entrants(query?: Query<"listEntrants">, options?: CallOptions): Promise<api.Entrants> {
    return this.#call("listEntrants", { query }, options);
  }

  /** Copies a closed period's ranking for good, unless that has been done. */
  makeFinals(period: string, options?: CallOptions): Promise<api.Finals> {
    return this.#call("makeFinals", { ids: [period] }, options);
  }

  /** A page of a period's finals. It throws `finals_not_found` until they are made. */
  finals(period: string, query?: Query<"listFinals">, options?: CallOptions): Promise<api.FinalsPage> {
    return this.#call("listFinals", { ids: [period], query }, options);
  }

  /** Marks a member's prize as paid. The first `id` gets the entry each time; any other throws `already_claimed`. */
  claim(period: string, member: string, id: string, options?: CallOptions): Promise<api.BoardFinal> {
    return this.#call("claim", { ids: [period, member], body: { id } }, options);
  }

  /** Has `liker` like a member's entry, once. */
  like(member: string, liker: string, query?: Query<"like">, options?: CallOptions): Promise<api.LikeCount> {
    return this.#call("like", { ids: [member, liker], query }, options);
  }

  /** Takes a like back. */
  unlike(member: string, liker: string, query?: Query<"unlike">, options?: CallOptions): Promise<api.LikeCount> {
    return this.#call("unlike", { ids: [member, liker], query }, options);
  }

  /** Who likes a member's entry. */
  likes(member: string, query?: Query<"listLikes">, options?: CallOptions): Promise<api.Likes> {
    return this.#call("listLikes", { ids: [member], query }, options);
  }

  /** Takes a member out of every ranking of the board, while their scores go on being kept. */
  ban(member: string, { reason, until, ...options }: Input<api.BanTerms> & CallOptions = {}): Promise<void> {
    return this.#call("ban", { ids: [member], body: { reason, until } }, options);
  }

  /** Has a banned member compete again. */
  unban(member: string, options?: CallOptions): Promise<void> {
    return this.#call("unban", { ids: [member] }, options);
  }

  /** The members whom this board has banned. */
  bans(query?: Query<"listBans">, options?: CallOptions): Promise<api.BanList> {
    return this.#call("listBans", { query }, options);
  }

  /** Removes a member from every ranking, or from those of a period or a segment. */
  async remove(member: string, query?: Query<"removeEntry">, options?: CallOptions): Promise<api.Removal> {
    refuseUnset(query ?? {});
    return this.#call("removeEntry", { ids: [member], query }, options);
  }

  /** Takes entries off a ranking, once. After `unavailable`, only a pop with an `id` of its own can ask for them again. */
  pop(run: api.Pop = {}, query?: Query<"popEntries">, options?: CallOptions): Promise<api.Page> {
    return this.#call("popEntries", { body: withID(run), query, safeFor: safeFor([run]) }, options);
  }

  /** A member's submissions and corrections, newest first, on a board with `log`. */
  log(member: string, query?: Query<"listLog">, options?: CallOptions): Promise<api.Log> {
    return this.#call("listLog", { ids: [member], query }, options);
  }

  /** Takes back some of a member's submissions. */
  void(member: string, which: Input<api.VoidQuery>, options?: CallOptions): Promise<api.VoidCount> {
    return this.#call("voidSubmissions", { ids: [member], body: which }, options);
  }

  /** Sets a member's entry in one ranking. */
  correct(
    member: string,
    correction: Input<api.Correction>,
    query?: Query<"correctEntry">,
    options?: CallOptions,
  ): Promise<api.CorrectedEntry> {
    return this.#call("correctEntry", { ids: [member], body: correction, query }, options);
  }

  /** Empties the rankings of a period or a segment or, given `{}`, the whole board. */
  async clear(scope: api.ClearScope, options?: CallOptions): Promise<void> {
    refuseUnset(scope);
    return this.#call("clearBoard", { body: scope }, options);
  }

  /** Imports CSV, TSV, JSON or xlsx. If rows are bad or doubtful, the error's `report` lists them. */
  import(
    file: string | Blob | BufferSource,
    query?: Query<"importFile">,
    options?: CallOptions,
  ): Promise<api.ImportReport> {
    // Sent twice, a file that is to count again would count twice.
    return this.#call("importFile", { file, query, ...(query?.again && { safeFor: 0 }) }, options);
  }

  /** Submits rows that each have an `id`, and count once however much later they are sent again. */
  submitImport(
    scores: readonly Input<api.Submission>[],
    query: Query<"submitImport">,
    options?: CallOptions,
  ): Promise<api.ImportReceipt> {
    return this.#call("submitImport", { body: { scores }, query }, options);
  }

  /** The files that the board remembers. */
  imports(query?: Query<"listImports">, options?: CallOptions): Promise<api.ImportList> {
    return this.#call("listImports", { query }, options);
  }

  /** A ranking as a file. Read the response's `body`, `text()` or `blob()`, which fails if the file is cut short. */
  export(query?: Query<"exportFile">, options?: CallOptions): Promise<Response> {
    return this.#transport.download("exportFile", { ...options, ids: [this.id], query });
  }
}

/** An `undefined` would not be sent, and so an unset variable would widen a removal to every period or segment. */
function refuseUnset(scope: object): void {
  for (const [name, value] of Object.entries(scope)) {
    if (value === undefined) throw invalid(`${name} is undefined; name one, or leave it out to mean them all`);
  }
}
