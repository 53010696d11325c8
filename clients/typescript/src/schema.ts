// Generated from the OpenAPI description by scripts/generate-types. Do not edit.

export const routes = {
  checkHealth: ["GET", "/healthz"],
  getMetrics: ["GET", "/metrics"],
  getOpenAPI: ["GET", "/openapi.json"],
  checkReadiness: ["GET", "/readyz"],
  listAudit: ["GET", "/v1/audit"],
  backUp: ["GET", "/v1/backup"],
  listGlobalBans: ["GET", "/v1/bans"],
  unbanEverywhere: ["DELETE", "/v1/bans/{member}"],
  banEverywhere: ["PUT", "/v1/bans/{member}"],
  listBoards: ["GET", "/v1/boards"],
  deleteBoard: ["DELETE", "/v1/boards/{board}"],
  getBoard: ["GET", "/v1/boards/{board}"],
  patchBoard: ["PATCH", "/v1/boards/{board}"],
  putBoard: ["PUT", "/v1/boards/{board}"],
  listBans: ["GET", "/v1/boards/{board}/bans"],
  unban: ["DELETE", "/v1/boards/{board}/bans/{member}"],
  ban: ["PUT", "/v1/boards/{board}/bans/{member}"],
  submitBatch: ["POST", "/v1/boards/{board}/batch"],
  clearBoard: ["POST", "/v1/boards/{board}/clear"],
  listEntrants: ["GET", "/v1/boards/{board}/entrants"],
  leave: ["DELETE", "/v1/boards/{board}/entrants/{member}"],
  getEntrant: ["GET", "/v1/boards/{board}/entrants/{member}"],
  join: ["PUT", "/v1/boards/{board}/entrants/{member}"],
  listEntries: ["GET", "/v1/boards/{board}/entries"],
  removeEntry: ["DELETE", "/v1/boards/{board}/entries/{member}"],
  getEntry: ["GET", "/v1/boards/{board}/entries/{member}"],
  correctEntry: ["PUT", "/v1/boards/{board}/entries/{member}"],
  listAround: ["GET", "/v1/boards/{board}/entries/{member}/around"],
  listAmongFriends: ["GET", "/v1/boards/{board}/entries/{member}/friends"],
  listHistory: ["GET", "/v1/boards/{board}/entries/{member}/history"],
  listLikes: ["GET", "/v1/boards/{board}/entries/{member}/likes"],
  unlike: ["DELETE", "/v1/boards/{board}/entries/{member}/likes/{liker}"],
  like: ["PUT", "/v1/boards/{board}/entries/{member}/likes/{liker}"],
  listLog: ["GET", "/v1/boards/{board}/entries/{member}/log"],
  listRankings: ["GET", "/v1/boards/{board}/entries/{member}/rankings"],
  voidSubmissions: ["POST", "/v1/boards/{board}/entries/{member}/void"],
  exportFile: ["GET", "/v1/boards/{board}/export"],
  listFinals: ["GET", "/v1/boards/{board}/finals/{period}"],
  makeFinals: ["PUT", "/v1/boards/{board}/finals/{period}"],
  claim: ["PUT", "/v1/boards/{board}/finals/{period}/claims/{member}"],
  importFile: ["POST", "/v1/boards/{board}/import"],
  listImports: ["GET", "/v1/boards/{board}/imports"],
  submitImport: ["POST", "/v1/boards/{board}/imports"],
  getLeague: ["GET", "/v1/boards/{board}/leagues/{member}"],
  setDivision: ["PUT", "/v1/boards/{board}/leagues/{member}"],
  streamEntries: ["GET", "/v1/boards/{board}/live"],
  lookUp: ["POST", "/v1/boards/{board}/lookup"],
  listMatches: ["GET", "/v1/boards/{board}/matches"],
  deleteMatch: ["DELETE", "/v1/boards/{board}/matches/{id}"],
  getMatch: ["GET", "/v1/boards/{board}/matches/{id}"],
  putMatch: ["PUT", "/v1/boards/{board}/matches/{id}"],
  listPeriods: ["GET", "/v1/boards/{board}/periods"],
  popEntries: ["POST", "/v1/boards/{board}/pop"],
  rankScore: ["GET", "/v1/boards/{board}/rank"],
  submitScore: ["POST", "/v1/boards/{board}/scores"],
  listSegments: ["GET", "/v1/boards/{board}/segments"],
  getStats: ["GET", "/v1/boards/{board}/stats"],
  countTiers: ["GET", "/v1/boards/{board}/tiers"],
  makeGuest: ["POST", "/v1/guests"],
  renewGuestToken: ["POST", "/v1/guests/{member}/token"],
  listKeys: ["GET", "/v1/keys"],
  createKey: ["POST", "/v1/keys"],
  deleteKey: ["DELETE", "/v1/keys/{name}"],
  searchMembers: ["GET", "/v1/members"],
  eraseMember: ["DELETE", "/v1/members/{member}"],
  getProfile: ["GET", "/v1/members/{member}"],
  patchProfile: ["PATCH", "/v1/members/{member}"],
  putProfile: ["PUT", "/v1/members/{member}"],
  listMemberEntries: ["GET", "/v1/members/{member}/entries"],
  listMemberFinals: ["GET", "/v1/members/{member}/finals"],
  listFriends: ["GET", "/v1/members/{member}/friends"],
  putFriends: ["PUT", "/v1/members/{member}/friends"],
  removeFriend: ["DELETE", "/v1/members/{member}/friends/{friend}"],
  hasFriend: ["GET", "/v1/members/{member}/friends/{friend}"],
  addFriend: ["PUT", "/v1/members/{member}/friends/{friend}"],
  submitMany: ["POST", "/v1/scores"],
} as const;

export interface components {
    schemas: {
        Access: {
            /**
             * @description The default, `server`, needs a key. With `friends`, players see only their own entry, history and friends board.
             * @enum {string}
             */
            read?: "server" | "friends" | "players" | "public";
            /**
             * @description With `players`, a player token may submit its own member's scores.
             * @enum {string}
             */
            write?: "server" | "players";
        };
        AccessPatch: {
            /**
             * @description The default, `server`, needs a key. With `friends`, players see only their own entry, history and friends board.
             * @enum {string|null}
             */
            read?: "server" | "friends" | "players" | "public" | null;
            /**
             * @description With `players`, a player token may submit its own member's scores.
             * @enum {string|null}
             */
            write?: "server" | "players" | null;
        };
        Adjustment: {
            /** @description `glicko2` and `openskill`: the deviation to set. Kept if left out. */
            deviation?: components["schemas"]["Score"];
            /** @description Who is adjusted. */
            member?: string;
            /** @description The points to add, or the rating to set. Under `openskill` it is the mean. */
            score: components["schemas"]["Score"];
            /** @description The segments that it also counts in, besides the match's. */
            segments?: {
                [key: string]: string | string[];
            };
            /**
             * Format: int64
             * @description 1 in place of `member`, as in a side.
             */
            unnamed?: number;
        };
        Answer: {
            /** @description For people. */
            label: string;
            /** @description The parameter of the import to add. */
            parameter: string;
            /** @description Its value. */
            value: string;
        };
        Assignment: {
            /** @description The name of one of the board's divisions. */
            division: string;
        };
        AuditItem: {
            /** @description Such as `ban`, `correct` or `change_rules`. Later releases may add more. */
            action: string;
            /**
             * Format: date-time
             * @description When the action began.
             */
            at: string;
            /** @description The board, if the action was on one. */
            board?: string;
            /** @description A key's name; `admin` or `server` for a flag's key; `player`; `library` or `command-line` for a program that opened the store; or `laurel` for background work. */
            by: string;
            /** @description What was asked for, in up to 2 KiB, for people. It goes when the member is erased. */
            detail?: string;
            /** @description The member, if the action was on one who has not been erased. */
            member?: string;
        };
        AuditList: {
            /** @description Newest first. */
            audit: components["schemas"]["AuditItem"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        Ban: {
            /**
             * Format: date-time
             * @description When the ban was last set. Absent, like `by`, on one from an older release.
             */
            at?: string;
            /** @description The name of the key that set it, or `admin` or `server` for a flag's. */
            by?: string;
            /** @description Whoever is ranked. */
            member: string;
            /** @description Why, in up to 1 KiB. Only keys can read it. */
            reason?: string;
            /**
             * Format: date-time
             * @description When the ban lifts itself. Without it, it lasts until it is lifted.
             */
            until?: string;
        };
        BanList: {
            /** @description The ban of each of `members`, in the same order. */
            bans: components["schemas"]["Ban"][];
            /** @description In byte order. */
            members: string[];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        BanTerms: {
            /** @description Why, in up to 1 KiB. Only keys can read it. */
            reason?: string;
            /**
             * Format: date-time
             * @description When the ban lifts itself. Without it, it lasts until it is lifted.
             */
            until?: string;
        };
        Batch: {
            /** @description Up to 1,000 submissions. */
            scores: components["schemas"]["Submission"][];
        };
        BatchReceipt: {
            /**
             * Format: int64
             * @description How many were applied.
             */
            accepted: number;
            /**
             * Format: int64
             * @description How many had an `id` that had been used.
             */
            duplicates: number;
            /** @description Those that were refused. */
            rejected: components["schemas"]["Rejection"][];
            /**
             * Format: int64
             * @description How many of the accepted changed no entry. Left out if none.
             */
            unchanged?: number;
        };
        BoardFinal: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description The board's id. */
            board: string;
            /**
             * Format: date-time
             * @description When the entry was claimed, if it has been.
             */
            claimed_at?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description On a board with leagues, how the member finished in their group. */
            league?: components["schemas"]["FinalLeague"];
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /**
             * Format: int64
             * @description The place in the ranking, from 1.
             */
            rank: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        BoardInfo: {
            /** @description Who may use the board without a key. */
            access?: components["schemas"]["Access"];
            /**
             * Format: int64
             * @description Keep only this many of the best in each ranking, and forget the rest.
             */
            capacity?: number;
            /**
             * @description This long after its end, a period stops taking scores for good and `period.closed` is sent.
             * @example 90s
             * @example 6h
             */
            close_after?: string;
            /** @description Locked. A score is a reading of a lifetime counter, and only its rise is added. Needs `sum`. */
            counter?: boolean;
            /** @description Locked. The local time at which a day begins. The default is `00:00`. */
            day_start?: string;
            /**
             * Format: int64
             * @description Locked. With `decimal`, the number of places: 1 to 9, and 2 by default.
             */
            decimals?: number;
            /**
             * @description A period's finals are made this long after it closes, which is the time to deal with cheats. Needs `close_after` or `leagues`.
             * @example 90s
             * @example 6h
             */
            finals_after?: string;
            /**
             * @description With `time`, scores are seconds and may be sent as `"1:23.456"`; the defaults become `asc`, `decimal` and 3 places.
             * @enum {string}
             */
            format?: "number" | "time";
            /**
             * @description Locked. With `decay`, the time in which a score halves: a minute or more.
             * @example 90s
             * @example 6h
             */
            half_life?: string;
            /** @description The board's id. In a request it may be left out, and must otherwise match the path. */
            id: string;
            /** @description For each kind of period, how many past ones to keep. Older ones are deleted. */
            keep?: {
                [key: string]: number;
            };
            /** @description Seats members in small groups, with promotion between periods. Needs exactly one kind in `periods`, not `all`. Not with `close_after`, `capacity`, `decay` or `total_of`. */
            leagues?: components["schemas"]["Leagues"];
            /**
             * @description How long each accepted submission is listed, and can be voided, after it arrived. Not with `capacity`.
             * @example 90s
             * @example 6h
             */
            log?: string;
            /** @description Locked, but for its `min_matches`. Makes a board of results between sides, which takes matches in place of scores. Not with `tiebreaks`, `shards`, `capacity`, `log`, `rollup`, `total_of`, `leagues`, windows or an `operator`. */
            matches?: components["schemas"]["MatchRules"];
            /** @description The highest score that may be submitted. */
            max_score?: components["schemas"]["Score"];
            /** @description The lowest score that may be submitted. */
            min_score?: components["schemas"]["Score"];
            /**
             * @description Remember how each ranking stood when the running one of these began, for `compare=start`. Not with `capacity`, `dense` or `decay`.
             * @enum {string}
             */
            movement?: "hour" | "day" | "week" | "month";
            /**
             * @description Locked. Which row a member keeps: their `best` (the default), their `latest`, their `first`, the `sum` of all, or a sum that halves every `half_life` (`decay`).
             * @enum {string}
             */
            operator?: "best" | "latest" | "first" | "sum" | "decay";
            /**
             * @description Locked. `desc`, the default, puts the highest score first.
             * @enum {string}
             */
            order?: "desc" | "asc";
            /** @description Grows only. The kinds of period in which each score counts: any of `all` (the default), `hour`, `day`, `week`, `month`, `year` and `season`, and up to 3 rolling windows, `last:2d` to `last:90d` or `last:2h` to `last:72h`. A window is the running day or hour and those before it, which the board must have and keep. It holds their sum under `sum` or `rollup`, and their best under `best`. It can only be read, and while it is being built a read gets `unavailable`. */
            periods?: string[];
            /**
             * @description Locked. How equal entries are numbered: 1 2 3 4 (the default), 1 2 2 4, or 1 2 2 3.
             * @enum {string}
             */
            ranks?: "ordinal" | "competition" | "dense";
            /** @description A cap on each member's accepted submissions. Without it, a player's own are held to 120 a minute. */
            rate_limit?: components["schemas"]["RateLimit"];
            /**
             * @description How long the `id` of a submission or a pop is remembered. The default is `24h`.
             * @example 90s
             * @example 6h
             */
            retry_window?: string;
            /** @description Locked. The periods after the first, which must be `day`, hold the sum of their days. */
            rollup: boolean;
            /** @description Grows only. Named periods that do not overlap. One that has closed is locked. */
            seasons?: components["schemas"]["Season"][];
            /** @description Grows only. Up to 8 names by which submissions may slice the board. */
            segments?: string[];
            /**
             * Format: int64
             * @description Refuses a submission that would add its member to more segments of one period than this. Without it, a player's own are held to 256.
             */
            segments_per_member?: number;
            /**
             * Format: int64
             * @description Locked. Spreads each ranking over 1 to 64 Redis slots. Not with `capacity` or `dense`.
             */
            shards?: number;
            /** @description Locked. For each segment name, how its values are ranked by their members' entries; read them with `by`. Not with `shards`, `capacity`, `float` or `decay`. */
            teams?: {
                [key: string]: components["schemas"]["Team"];
            };
            /** @description Locked. Up to 7 more columns, compared in turn when scores are equal. */
            tiebreaks?: components["schemas"]["Tiebreak"][];
            /** @description Up to 20 labels for runs of places. An entry's tier is the first whose condition it meets. Each has one of `rank`, `percent` and `score`; the last may have none, and takes the rest. */
            tiers?: components["schemas"]["Tier"][];
            /**
             * @description Locked. The order of entries that are equal in every column. The default is `earliest`.
             * @enum {string}
             */
            ties?: "earliest" | "member" | "member_desc";
            /** @description Locked. The IANA zone of days, weeks, months and years. The default is `UTC`. */
            timezone?: string;
            /** @description A name for people, up to 256 bytes. */
            title?: string;
            /** @description Locked. The board's only segment name. The whole board holds the sum of each member's entries in those segments. Needs `best`, `latest` or `first`; not with `rollup`, `capacity` or `teams`. */
            total_of?: string;
            /** @description Limits who takes part in each period, and how often. Needs exactly one kind in `periods`. */
            tournament?: components["schemas"]["Tournament"];
            /**
             * @description Locked. `integer`, the default, holds all of int64; `decimal` is exact; `float` is any finite double.
             * @enum {string}
             */
            type?: "integer" | "decimal" | "float";
            /**
             * @description Locked. The day on which a week begins. The default is `monday`.
             * @enum {string}
             */
            week_start?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
        };
        BoardList: {
            /** @description In order of id. */
            boards: components["schemas"]["BoardInfo"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        BoardReceipt: {
            /**
             * Format: int64
             * @description What the member has left in the period, if the board's `tournament` limits attempts.
             */
            attempts_left?: number;
            /** @description The board's id. */
            board: string;
            /** @description The `id` had been used before, and nothing was applied. Absent with `error`. */
            duplicate?: boolean;
            /** @description Why this one was not applied, such as `no_open_period` or `rate_limited`. */
            error?: components["schemas"]["Refusal"];
            /** @description Whoever is ranked. */
            member: string;
            /** @description On a board with `log`, what names the submission in a void. A duplicate has the original's. */
            ref?: string;
            /** @description One for each ranking, as for a single submission. Absent with `error`. */
            results?: components["schemas"]["Result"][];
        };
        BoardScores: {
            /** @description Up to 1,000 submissions, or 20 from a player. */
            scores: components["schemas"]["BoardSubmission"][];
        };
        BoardStanding: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description The board's id. */
            board: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /** @description Present, in place of `rank`, if the member has played fewer than the board's `min_matches`. */
            provisional?: boolean;
            /**
             * Format: int64
             * @description The place in the ranking, from 1.
             */
            rank: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * Format: double
             * @description 100 × rank / total, and on a `dense` board by competition rank. Absent on a board with `capacity`.
             */
            top_percent?: number;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        BoardSubmission: {
            /** @description Under `sum` and `decay`, this actor counts once for the member in each period. An integer stands for its digits. */
            actor?: string;
            /**
             * Format: date-time
             * @description When it happened, which picks the periods and settles ties. The default is now; at most 5 minutes ahead.
             */
            at?: string;
            /** @description The board's id. */
            board: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description Up to 128 bytes. Sent again for the same member within `retry_window`, it is not applied again. An integer stands for its digits. */
            id?: string;
            /** @description Whoever is ranked: 1 to 128 bytes, with no control character and no space at either end. An integer stands for its digits. */
            member?: string;
            /** @description Change only the rankings in which the member already has an entry. */
            only_existing?: boolean;
            /**
             * @description Replaces the board's operator for this submission.
             * @enum {string}
             */
            operator?: "best" | "latest" | "first" | "sum" | "decay";
            /** @description Write to this period alone, whatever `at` says. */
            period?: string;
            /**
             * @description Remember the `id` for less time than the board's `retry_window`, and not at all if the submission writes nothing. A longer one has no effect.
             * @example 90s
             * @example 6h
             */
            retry_window?: string;
            /** @description A number or a numeric string. One that the board's type cannot hold is refused, never rounded. */
            score: components["schemas"]["Score"];
            /** @description For each segment name, the value or values under which the score also counts. An integer stands for its digits. */
            segments?: {
                [key: string]: string | string[];
            };
            /** @description On a `counter` board, which of the member's counters was read, such as a device: up to 128 bytes, and 16 for a member. */
            source?: string;
            /** @description A value for each of the board's tiebreaks. Under `sum`, a missing one is 0. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The member's own IANA zone, which picks the day, week, month and year. */
            timezone?: string;
        };
        Bucket: {
            /**
             * Format: int64
             * @description How many entries have such a score.
             */
            count: number;
            /** @description The lowest score that is counted. */
            from: components["schemas"]["Score"];
            /** @description The upper bound, which only the last bucket includes. */
            to: components["schemas"]["Score"];
        };
        ChosenColumn: {
            /** @description The name of its segment or tiebreak. */
            name?: string;
            /**
             * Format: int64
             * @description Its place in `columns`, from 1.
             */
            position: number;
            /**
             * @description What the column holds.
             * @enum {string}
             */
            role: "member" | "score" | "at" | "name" | "id" | "tiebreak" | "segment" | "tiebreaks" | "segments" | "data" | "profile";
        };
        Claim: {
            /** @description Names this payment, in up to 128 bytes. Send the same one when you try again. */
            id: string;
        };
        ClearScope: {
            /** @description Only this period, its segments included. By default, every period. Never `null` or empty. */
            period?: string;
            /** @description Only this segment, as `name:value`. By default, the whole board and every segment. Never `null` or empty. */
            segment?: string;
        };
        CorrectedEntry: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description In byte order.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /** @description Present, in place of `rank`, if the member has played fewer than the board's `min_matches`. */
            provisional?: boolean;
            /**
             * Format: int64
             * @description The place in the ranking, from 1. Absent for a banned member.
             */
            rank?: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * Format: double
             * @description 100 × rank / total, and on a `dense` board by competition rank. Absent on a board with `capacity`.
             */
            top_percent?: number;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        Correction: {
            /**
             * Format: date-time
             * @description Kept if left out.
             */
            at?: string;
            /** @description Your own JSON object, up to 2 KiB. Kept if left out. */
            data?: {
                [key: string]: unknown;
            };
            /** @description Correct the entry only if this is its score. Under `decay`, any that it has had since its last change. */
            if_score?: components["schemas"]["Score"];
            /** @description A number or a numeric string. Under `decay`, the value at `at`, or without `at` the value now. */
            score: components["schemas"]["Score"];
            /** @description Those to change. The others are kept. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
        };
        Division: {
            /**
             * Format: int64
             * @description Ranks past `size` − `demote` move down. The default is 0, as it must be in the lowest division.
             */
            demote?: number;
            /** @description Its groups are the segments `league:NAME-1`, `league:NAME-2` and so on. */
            name: string;
            /**
             * Format: int64
             * @description Ranks up to this one move up. The default is 0, as it must be in the top division.
             */
            promote?: number;
        };
        Doubt: {
            /** @description The ways on, besides mending the file. */
            answers: components["schemas"]["Answer"][];
            /**
             * @description The kind of doubt.
             * @enum {string}
             */
            code: "direction" | "similar_members" | "similar_segments" | "repeated_members" | "odd_times" | "gap_times" | "undated_rows" | "rows_in_a_cell" | "changed_matches";
            /**
             * Format: int64
             * @description The rows that it is about.
             */
            count: number;
            /** @description For people: the lines, and an example. */
            detail: string;
            /** @description The first 10 of their lines. */
            lines: number[];
            /** @description For people. */
            question: string;
        };
        Entrant: {
            /**
             * Format: int64
             * @description What the member has left in the period, if the board's `tournament` limits attempts.
             */
            attempts_left?: number;
            /**
             * Format: int64
             * @description The attempts that the member has in this period beyond the board's. Sending it replaces the number.
             */
            extra_attempts?: number;
            /** @description Whoever is ranked. */
            member: string;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
        };
        Entrants: {
            /** @description In byte order. */
            entrants: components["schemas"]["Entrant"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /**
             * Format: int64
             * @description How many members are entered.
             */
            total: number;
        };
        Entry: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /**
             * Format: int64
             * @description The place in the ranking, from 1.
             */
            rank: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        EntryMatch: {
            /** @description Present if it is an adjustment. */
            adjustment?: boolean;
            /**
             * Format: date-time
             * @description When it was played.
             */
            at: string;
            /** @description The points that the match gave, or the change in the score. */
            change: components["schemas"]["Score"];
            /** @description Present if it is not among the member's `best`. Of equal results, the later ones are dropped. */
            dropped?: boolean;
            /** @description The match's id. */
            id: string;
            /**
             * Format: int64
             * @description Where the member's side came. Absent if it did not finish, and in an adjustment.
             */
            place?: number;
            /** @description Under a rating system, their score just before it. */
            previous_score?: components["schemas"]["Score"];
            /** @description Under a rating system, the member's score just after the match. */
            score?: components["schemas"]["Score"];
        };
        Final: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /**
             * Format: date-time
             * @description When the entry was claimed, if it has been.
             */
            claimed_at?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description On a board with leagues, how the member finished in their group. */
            league?: components["schemas"]["FinalLeague"];
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /**
             * Format: int64
             * @description The place in the ranking, from 1.
             */
            rank: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        FinalLeague: {
            /** @description The division that they played in. */
            division: string;
            /**
             * @description What became of their division.
             * @enum {string}
             */
            outcome: "promoted" | "demoted" | "stayed";
            /**
             * Format: int64
             * @description Their rank in the group when the period ended. Absent if they had no listed entry.
             */
            rank?: number;
            /** @description Their group. */
            segment: string;
        };
        Finals: {
            /** @description The board's id. */
            board: string;
            /**
             * Format: date-time
             * @description When the finals were made.
             */
            made_at: string;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description The size and the cutoff of each tier then, if the board had any. */
            tiers?: components["schemas"]["TierCount"][];
            /**
             * Format: int64
             * @description How many entries there were then.
             */
            total: number;
        };
        FinalsPage: {
            /** @description The board's id. */
            board: string;
            /** @description Best first. An erased member leaves a gap. */
            entries: components["schemas"]["Final"][];
            /**
             * Format: date-time
             * @description When the finals were made.
             */
            made_at: string;
            /**
             * Format: int64
             * @description With `tier`, how many entries are in it.
             */
            matched?: number;
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description The size and the cutoff of each tier then, if the board had any. */
            tiers?: components["schemas"]["TierCount"][];
            /**
             * Format: int64
             * @description How many entries there were then.
             */
            total: number;
        };
        FriendList: {
            /** @description Up to 10,000 members; in a reply, in byte order. An integer stands for its digits. */
            friends: string[];
            /** @description Those who have asked to be the member's friend, in byte order. Only a `GET` without `mutual_with` gives it, and a `PUT` ignores it. */
            requests?: string[];
        };
        GuestRequest: {
            /** @description The name in the guest's profile: 1 to 32 characters, none of them a control or invisible. */
            name?: string;
        };
        GuestSecret: {
            /** @description As it was given when the guest was made. */
            secret: string;
        };
        GuestToken: {
            /**
             * Format: date-time
             * @description When the token stops being good.
             */
            expires_at: string;
            /** @description A player token for the guest. */
            token: string;
        };
        Health: {
            /** @description Always `ok`; a failure is a problem. */
            status: string;
        };
        History: {
            /** @description Newest first. */
            history: components["schemas"]["PastEntry"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        ImportInfo: {
            /** @description The name of a run that counts the rows anew. */
            again?: string;
            /** @description Stands for the file's first `rows` rows. */
            digest: string;
            /**
             * @description What each `id` is. `row`: a row's place in this file. `id`: the member's own, in any file. `total`: the same, but a changed score counts by its difference. `segment`: none, and a score with segments counts in those alone.
             * @enum {string}
             */
            mode: "row" | "id" | "total" | "segment";
            /** @description The id of the period that holds all of the rows, if they count in no other. Clearing it forgets the file. */
            period?: string;
            /**
             * Format: int64
             * @description The rows that `digest` stands for.
             */
            rows: number;
            /**
             * @description `partial` has ended, but left rows out. After `complete`, every row is a duplicate.
             * @enum {string}
             */
            state: "begun" | "partial" | "complete";
        };
        ImportList: {
            /** @description In order of `digest`. */
            imports: components["schemas"]["ImportInfo"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        ImportReceipt: {
            /**
             * Format: int64
             * @description How many were applied.
             */
            accepted: number;
            /**
             * Format: int64
             * @description How many had an `id` that had been used.
             */
            duplicates: number;
            /** @description Those that were refused. */
            rejected: components["schemas"]["Rejection"][];
            /** @description The indexes of the duplicates. */
            repeated: number[];
            /**
             * Format: int64
             * @description How many of the accepted changed no entry. Left out if none.
             */
            unchanged?: number;
        };
        ImportReport: {
            /**
             * Format: int64
             * @description The rows that were applied.
             */
            accepted: number;
            /**
             * Format: int64
             * @description The rows that cannot be read, or that break the board's rules.
             */
            bad: number;
            /** @description The first 100 bad rows. */
            bad_rows: components["schemas"]["RowProblem"][];
            /** @description The board's id. */
            board: string;
            /** @description The columns that were read. Empty while the member's or the score's is not found. */
            chosen: components["schemas"]["ChosenColumn"][];
            /** @description Whether `replace` emptied the period or the board. */
            cleared: boolean;
            /** @description The names of the file's columns, in order. One without a name is empty. */
            columns: string[];
            /** @description Whether the board was made. */
            created: boolean;
            /** @description The questions that stop the import until each is answered. */
            doubts: components["schemas"]["Doubt"][];
            /** @description Whether this was only a check. */
            dry_run: boolean;
            /**
             * Format: int64
             * @description The rows that had been imported before.
             */
            duplicates: number;
            /**
             * Format: int64
             * @description The rows without a result, such as `DNF`, and the notes below the table.
             */
            left_out: number;
            /** @description The first 10 of their lines. */
            left_out_lines: number[];
            /**
             * Format: int64
             * @description The rows whose name went into the entry's `data`, since the profile has another.
             */
            names_kept: number;
            /**
             * Format: int64
             * @description With `rename`: the members who had another name, or in a dry run still have.
             */
            names_replaced: number;
            /** @description The period of `ranks`. */
            period?: string;
            /** @description From a dry run: the first 10 entries as they would be after the import, with their names. */
            ranks?: components["schemas"]["Entry"][];
            /**
             * Format: int64
             * @description The rows that were refused as they were written, such as for a closed period.
             */
            refused: number;
            /** @description The first 100 refused rows. */
            refused_rows: components["schemas"]["RowProblem"][];
            /**
             * Format: int64
             * @description The rows that were checked.
             */
            rows: number;
            /** @description If the board was missing, the rules that it got or would get. */
            rules?: components["schemas"]["Rules"];
            /** @description The first 10 rows, as written. */
            sample: components["schemas"]["SampleRow"][];
            /** @description The segment of `ranks`, if they are not the whole board's. */
            segment?: string;
            /** @description The sheet that was read. */
            sheet?: string;
            /** @description The names of a workbook's sheets. */
            sheets?: string[];
            /**
             * Format: int64
             * @description Of those, the ones that changed no entry.
             */
            unchanged: number;
            /** @description Doubts that were accepted, and other remarks. */
            warnings: components["schemas"]["ImportWarning"][];
        };
        ImportWarning: {
            /**
             * @description The kind of warning.
             * @enum {string}
             */
            code: "direction" | "similar_members" | "similar_segments" | "repeated_members" | "odd_times" | "gap_times" | "undated_rows" | "rows_in_a_cell" | "changed_matches" | "names_replaced" | "names_differ" | "match_replaced" | "header_guessed" | "no_rows";
            /**
             * Format: int64
             * @description The rows that it is about.
             */
            count: number;
            /** @description For people: the lines, and an example. */
            detail: string;
            /** @description The first 10 of their lines. */
            lines: number[];
        };
        Joining: {
            /**
             * Format: int64
             * @description The attempts that the member has in this period beyond the board's. Sending it replaces the number.
             */
            extra_attempts?: number;
        };
        Key: {
            /** @description A prefix of board ids. The key reaches only those boards, and nothing that changes what boards share. */
            boards?: string;
            /**
             * Format: date-time
             * @description When it was made.
             */
            created_at: string;
            /** @description Whose it is, as the audit will say: 1 to 64 letters, digits and `_.:@-`. */
            name: string;
            /**
             * @description A `reader` reads, `/metrics` too. A `moderator` reads, bans, corrects, voids, removes and renames. A `server` does all that, submits, imports, and changes and erases members. An `admin` may do everything.
             * @enum {string}
             */
            role: "admin" | "server" | "moderator" | "reader";
        };
        KeyList: {
            /** @description All of them, in order of name. */
            keys: components["schemas"]["Key"][];
        };
        KeyTerms: {
            /** @description A prefix of board ids. The key reaches only those boards, and nothing that changes what boards share. */
            boards?: string;
            /** @description Whose it is, as the audit will say: 1 to 64 letters, digits and `_.:@-`. */
            name: string;
            /**
             * @description A `reader` reads, `/metrics` too. A `moderator` reads, bans, corrects, voids, removes and renames. A `server` does all that, submits, imports, and changes and erases members. An `admin` may do everything.
             * @enum {string}
             */
            role: "admin" | "server" | "moderator" | "reader";
        };
        League: {
            /** @description The division that they play in now, or would. */
            division: string;
            /** @description Their whole group, if they are seated now. */
            group?: components["schemas"]["Page"];
            /** @description How they finished their latest period in a group, once one has ended. It never changes. */
            last?: components["schemas"]["LeagueResult"];
            /** @description Whoever is ranked. */
            member: string;
            /** @description The division that has been set for their next seat, while they are seated. */
            next_division?: string;
        };
        LeagueResult: {
            /** @description The division that they played in. */
            division: string;
            /**
             * @description What became of their division.
             * @enum {string}
             */
            outcome: "promoted" | "demoted" | "stayed";
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /**
             * Format: int64
             * @description Their rank in the group when the period ended. Absent if they had no listed entry.
             */
            rank?: number;
            /** @description Their group. */
            segment: string;
        };
        Leagues: {
            /** @description 1 to 32, lowest first. Grows only, at its end. */
            divisions: components["schemas"]["Division"][];
            /**
             * @description With `demote`, each whole period without a seat costs a division. The default is `stay`.
             * @enum {string}
             */
            idle?: "stay" | "demote";
            /**
             * Format: int64
             * @description The seats in a group: 2 to 200, and 30 by default.
             */
            size?: number;
        };
        LeaguesPatch: {
            /** @description 1 to 32, lowest first. Grows only, at its end. */
            divisions?: components["schemas"]["Division"][] | null;
            /**
             * @description With `demote`, each whole period without a seat costs a division. The default is `stay`.
             * @enum {string|null}
             */
            idle?: "stay" | "demote" | null;
            /**
             * Format: int64
             * @description The seats in a group: 2 to 200, and 30 by default.
             */
            size?: number | null;
        };
        LikeCount: {
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes: number;
        };
        Likes: {
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes: number;
            /** @description In byte order. */
            members: string[];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        Log: {
            /** @description Newest first. */
            log: components["schemas"]["LogItem"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        LogItem: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description The submission's own, if it had one. */
            id?: string;
            /**
             * @description The one that was sent, if any. A correction has `set`.
             * @enum {string}
             */
            operator?: "best" | "latest" | "first" | "sum" | "set";
            /** @description The one that was named, if any. */
            period?: components["schemas"]["Period"];
            /**
             * Format: date-time
             * @description When it arrived.
             */
            received_at: string;
            /** @description Opaque text that names the item in a void. */
            ref: string;
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description Those that were sent: for each name, a value, or a list of several. */
            segments?: {
                [key: string]: string | string[];
            };
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description Present once it has been voided. */
            voided?: boolean;
        };
        Lookup: {
            /** @description Up to 1,000 members. An integer stands for its digits. */
            members: string[];
        };
        Match: {
            /** @description In place of `sides`: adds points, or sets ratings. It is not a match played. */
            adjust?: components["schemas"]["Adjustment"][];
            /**
             * Format: date-time
             * @description When it was played. By default, the time that the match already has, or else now.
             */
            at?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description Those of every side: for each name, a value, or a list of several. */
            segments?: {
                [key: string]: string | string[];
            };
            /** @description Two or more, with up to 5,000 members between them under `points`, and 100 otherwise. */
            sides?: components["schemas"]["Side"][];
            /** @description Multiplies the points, or Elo's `k`. The default is 1. */
            weight?: components["schemas"]["Score"];
        };
        MatchList: {
            /** @description Newest first. */
            matches: components["schemas"]["StoredMatch"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        MatchReceipt: {
            /**
             * Format: date-time
             * @description When it was played.
             */
            at: string;
            /** @description The match's id. */
            id: string;
            /** @description The first of the periods that the match counts in. */
            period: components["schemas"]["Period"];
            /** @description Each member's entry on the whole board in that period, in the order of the sides. */
            results: components["schemas"]["MatchStanding"][];
        };
        MatchResult: {
            /** @description The points that the match gave, or the change in the score. */
            change: components["schemas"]["Score"];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Where the member's side came. Absent if it did not finish, and in an adjustment.
             */
            place?: number;
            /** @description Under a rating system, their score just before it. */
            previous_score?: components["schemas"]["Score"];
            /** @description Under a rating system, the member's score just after the match. */
            score?: components["schemas"]["Score"];
        };
        MatchRules: {
            /**
             * Format: int64
             * @description `points`: only so many of a member's matches count, up to 1,000. By default all do.
             */
            best?: number;
            /** @description `openskill`: how much a side's performance varies. The default is 25/6. */
            beta?: components["schemas"]["Score"];
            /** @description A newcomer's. The default is 350 under `glicko2`, and 25/3 under `openskill`. */
            deviation?: components["schemas"]["Score"];
            /** @description `points`: for each side of a draw. The default is 1. */
            draw?: components["schemas"]["Score"];
            /** @description `elo`: the most that a match can change a rating. The default is 32. */
            k?: components["schemas"]["Score"];
            /** @description `points`: for the loser. The default is 0. */
            loss?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description A member who has played fewer is not ranked. The default is 1.
             */
            min_matches?: number;
            /** @description `points`, in place of `win`, `draw` and `loss`: the points of each place from the first. */
            places?: components["schemas"]["Score"][];
            /** @description A newcomer's rating. The default is 1500, or 25 under `openskill`. */
            start?: components["schemas"]["Score"];
            /**
             * @description How matches become scores. A system takes only its own fields.
             * @enum {string}
             */
            system: "points" | "elo" | "glicko2" | "openskill";
            /** @description How freely a rating goes on changing. The default is 0.5 under `glicko2`, and 25/300 under `openskill`. */
            tau?: components["schemas"]["Score"];
            /** @description `glicko2`: a newcomer's. The default is 0.06. */
            volatility?: components["schemas"]["Score"];
            /** @description `points`: for the winner of two sides. The default is 3. */
            win?: components["schemas"]["Score"];
        };
        MatchRulesPatch: {
            /**
             * Format: int64
             * @description `points`: only so many of a member's matches count, up to 1,000. By default all do.
             */
            best?: number | null;
            /** @description `openskill`: how much a side's performance varies. The default is 25/6. */
            beta?: components["schemas"]["Score"] | null;
            /** @description A newcomer's. The default is 350 under `glicko2`, and 25/3 under `openskill`. */
            deviation?: components["schemas"]["Score"] | null;
            /** @description `points`: for each side of a draw. The default is 1. */
            draw?: components["schemas"]["Score"] | null;
            /** @description `elo`: the most that a match can change a rating. The default is 32. */
            k?: components["schemas"]["Score"] | null;
            /** @description `points`: for the loser. The default is 0. */
            loss?: components["schemas"]["Score"] | null;
            /**
             * Format: int64
             * @description A member who has played fewer is not ranked. The default is 1.
             */
            min_matches?: number | null;
            /** @description `points`, in place of `win`, `draw` and `loss`: the points of each place from the first. */
            places?: components["schemas"]["Score"][] | null;
            /** @description A newcomer's rating. The default is 1500, or 25 under `openskill`. */
            start?: components["schemas"]["Score"] | null;
            /**
             * @description How matches become scores. A system takes only its own fields.
             * @enum {string|null}
             */
            system?: "points" | "elo" | "glicko2" | "openskill" | null;
            /** @description How freely a rating goes on changing. The default is 0.5 under `glicko2`, and 25/300 under `openskill`. */
            tau?: components["schemas"]["Score"] | null;
            /** @description `glicko2`: a newcomer's. The default is 0.06. */
            volatility?: components["schemas"]["Score"] | null;
            /** @description `points`: for the winner of two sides. The default is 3. */
            win?: components["schemas"]["Score"] | null;
        };
        MatchStanding: {
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Before this call. Absent if the member was not ranked.
             */
            previous_rank?: number;
            /** @description Before this call. Absent if the member had no entry. */
            previous_score?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description After this call. Absent for a member who is provisional or banned.
             */
            rank?: number;
            /** @description After this call. */
            score?: components["schemas"]["Score"];
        };
        MemberEntries: {
            /** @description One for each board on which the member is listed. */
            entries: components["schemas"]["BoardStanding"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        MemberFinals: {
            /** @description One for each period whose finals have the member. */
            finals: components["schemas"]["BoardFinal"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        MemberList: {
            /** @description In order of the word that matches. */
            members: components["schemas"]["MemberProfile"][];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
        };
        MemberProfile: {
            /** @description The http or https address of a picture. */
            avatar_url?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description Whoever is ranked. */
            member: string;
            /** @description A name for people, up to 256 bytes. */
            name?: string;
            /** @description Keeps the player from changing their own name. */
            name_locked?: boolean;
            /** @description The http or https address of a page about the member. */
            url?: string;
        };
        NewGuest: {
            /**
             * Format: date-time
             * @description When the token stops being good.
             */
            expires_at: string;
            /** @description Whoever is ranked. */
            member: string;
            /** @description Proves who the guest is. Only its hash is stored. */
            secret: string;
            /** @description A player token for the guest. */
            token: string;
        };
        NewKey: {
            /** @description A prefix of board ids. The key reaches only those boards, and nothing that changes what boards share. */
            boards?: string;
            /**
             * Format: date-time
             * @description When it was made.
             */
            created_at: string;
            /** @description The secret, to send as `Authorization: Bearer`. Only its hash is stored, so it is never shown again. */
            key: string;
            /** @description Whose it is, as the audit will say: 1 to 64 letters, digits and `_.:@-`. */
            name: string;
            /**
             * @description A `reader` reads, `/metrics` too. A `moderator` reads, bans, corrects, voids, removes and renames. A `server` does all that, submits, imports, and changes and erases members. An `admin` may do everything.
             * @enum {string}
             */
            role: "admin" | "server" | "moderator" | "reader";
        };
        Page: {
            /** @description The board's id. */
            board: string;
            /** @description On a page of teams, the segment name whose values they are. */
            by?: string;
            /** @description In the order asked for. */
            entries: components["schemas"]["Entry"][];
            /**
             * Format: int64
             * @description How many entries are within the score bounds, if there are any.
             */
            matched?: number;
            /** @description On a friends board, the member's own entry, even beyond `limit`. */
            me?: components["schemas"]["Entry"];
            /** @description In a lookup, the members without an entry, in the order asked. On a friends board, such friends in byte order, up to `limit`. */
            missing?: string[];
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description A slice of the board, as `name:value`. */
            segment?: string;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
        };
        PastEntry: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /**
             * Format: int64
             * @description The place in the ranking, from 1. Absent for a banned member.
             */
            rank?: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        Period: {
            /** @description Present once the period takes no more scores. */
            closed?: boolean;
            /**
             * Format: date-time
             * @description The first instant that is not included.
             */
            ends_at?: string;
            /** @description Names the period in the `period` parameter. */
            id: string;
            /**
             * Format: date-time
             * @description The first instant that is included.
             */
            starts_at?: string;
        };
        PeriodList: {
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description Newest first. */
            periods: components["schemas"]["Period"][];
        };
        Pop: {
            /**
             * Format: int64
             * @description How many entries to take: 1, the default, to 1,000.
             */
            count?: number;
            /**
             * @description The end to count from. The default is `top`.
             * @enum {string}
             */
            from?: "top" | "bottom";
            /** @description Up to 128 bytes. Sent again within `retry_window`, it gives the same entries and takes no more. An integer stands for its digits. */
            id?: string;
            /**
             * Format: int64
             * @description How many to leave before them.
             */
            offset?: number;
            /**
             * @description Remember the `id` for less time than the board's `retry_window`, and not at all if nothing is taken. A longer one has no effect.
             * @example 90s
             * @example 6h
             */
            retry_window?: string;
        };
        Previous: {
            /**
             * Format: int64
             * @description The rank in the whole ranking that is compared with.
             */
            rank: number;
            /** @description The score there. */
            score: components["schemas"]["Score"];
        };
        Problem: {
            /**
             * @description The kind of failure, for programs. Codes do not change.
             * @enum {string}
             */
            code: "already_claimed" | "board_not_found" | "entry_not_found" | "finals_not_found" | "forbidden" | "full" | "internal" | "invalid" | "key_exists" | "key_not_found" | "match_not_found" | "member_not_found" | "method_not_allowed" | "no_attempts_left" | "no_open_period" | "not_entered" | "not_found" | "out_of_range" | "period_not_found" | "period_open" | "precondition_failed" | "rate_limited" | "rule_locked" | "too_large" | "unauthorized" | "unavailable" | "upgrade_needed";
            /** @description What was wrong and how to mend it, for people. */
            detail: string;
            /** @description The path in the request of the one field that is at fault, such as `rate_limit.count`. */
            field?: string;
            /** @description From an import: what it had found and done. */
            report?: components["schemas"]["ImportReport"];
            /**
             * Format: int64
             * @description The HTTP status.
             */
            status: number;
            /** @description The name of the HTTP status. */
            title: string;
        };
        Profile: {
            /** @description The http or https address of a picture. */
            avatar_url?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description A name for people, up to 256 bytes. */
            name?: string;
            /** @description Keeps the player from changing their own name. */
            name_locked?: boolean;
            /** @description The http or https address of a page about the member. */
            url?: string;
        };
        ProfilePatch: {
            /** @description The http or https address of a picture. */
            avatar_url?: string | null;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            } | null;
            /** @description A name for people, up to 256 bytes. */
            name?: string | null;
            /** @description Keeps the player from changing their own name. */
            name_locked?: boolean | null;
            /** @description The http or https address of a page about the member. */
            url?: string | null;
        };
        RankingEntry: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description In byte order.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /**
             * Format: int64
             * @description The place in the ranking, from 1. Absent for a banned member.
             */
            rank?: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description A slice of the board, as `name:value`. */
            segment?: string;
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        RankingList: {
            /** @description The member is banned, from this board or from all, so the entries have no `rank`. */
            banned?: boolean;
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description The whole board, then each segment in byte order. */
            rankings: components["schemas"]["RankingEntry"][];
        };
        RateLimit: {
            /**
             * Format: int64
             * @description Submissions allowed in any one window.
             */
            count: number;
            /**
             * @description The length of the sliding window.
             * @example 90s
             * @example 6h
             */
            per: string;
        };
        RateLimitPatch: {
            /**
             * Format: int64
             * @description Submissions allowed in any one window.
             */
            count?: number | null;
            /**
             * @description The length of the sliding window.
             * @example 90s
             * @example 6h
             */
            per?: string | null;
        };
        Rating: {
            /**
             * Format: double
             * @description How unsure that is.
             */
            deviation: number;
            /**
             * Format: double
             * @description The member's skill, not rounded.
             */
            mean: number;
        };
        Receipt: {
            /**
             * Format: int64
             * @description What the member has left in the period, if the board's `tournament` limits attempts.
             */
            attempts_left?: number;
            /** @description The `id` had been used before, and nothing was applied. */
            duplicate: boolean;
            /** @description Whoever is ranked. */
            member: string;
            /** @description On a board with `log`, what names the submission in a void. A duplicate has the original's. */
            ref?: string;
            /** @description One for each ranking: by period, and in each the whole board and then its segments. */
            results: components["schemas"]["Result"][];
        };
        ReceiptList: {
            /** @description One for each submission, in order. */
            receipts: components["schemas"]["BoardReceipt"][];
        };
        Record: {
            /** @description The sum of the other sides' scores. */
            against?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description Those in which it shared first place.
             */
            drawn: number;
            /** @description Where sides had scores, the sum of their own side's. */
            for?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description The rest.
             */
            lost: number;
            /**
             * Format: int64
             * @description Matches, dropped ones too, but not adjustments.
             */
            played: number;
            /**
             * Format: int64
             * @description Those in which the member's side was first alone.
             */
            won: number;
        };
        Refusal: {
            /** @description The kind of failure, for programs. Codes do not change. */
            code: string;
            /** @description What was wrong and how to mend it, for people. */
            detail: string;
        };
        Rejection: {
            /** @description The kind of failure, for programs. Codes do not change. */
            code: string;
            /** @description What was wrong and how to mend it, for people. */
            detail: string;
            /**
             * Format: int64
             * @description Its place in `scores`, from 0.
             */
            index: number;
        };
        Removal: {
            /**
             * Format: int64
             * @description How many rankings the member left.
             */
            removed: number;
        };
        Result: {
            /** @description The entry is new, or its columns or its `at` are. */
            changed: boolean;
            /** @description With `passed` in the query: members who were ahead and are now behind, nearest first. A first score passes nobody. */
            passed?: string[];
            /** @description The stretch of time that is ranked. */
            period: components["schemas"]["Period"];
            /**
             * Format: int64
             * @description Absent if the member was not listed before.
             */
            previous_rank?: number;
            /** @description The score that was stored before, if there was one. */
            previous_score?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description Absent if the member is not listed, being banned or beyond `capacity`.
             */
            rank?: number;
            /** @description The score now stored, if there is one. */
            score?: components["schemas"]["Score"];
            /** @description A slice of the board, as `name:value`. */
            segment?: string;
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total?: number;
        };
        RowProblem: {
            /** @description The line, the column, the value and what is wrong with it. */
            detail: string;
            /**
             * Format: int64
             * @description Where the row starts.
             */
            line: number;
        };
        Rules: {
            /** @description Who may use the board without a key. */
            access?: components["schemas"]["Access"];
            /**
             * Format: int64
             * @description Keep only this many of the best in each ranking, and forget the rest.
             */
            capacity?: number;
            /**
             * @description This long after its end, a period stops taking scores for good and `period.closed` is sent.
             * @example 90s
             * @example 6h
             */
            close_after?: string;
            /** @description Locked. A score is a reading of a lifetime counter, and only its rise is added. Needs `sum`. */
            counter?: boolean;
            /** @description Locked. The local time at which a day begins. The default is `00:00`. */
            day_start?: string;
            /**
             * Format: int64
             * @description Locked. With `decimal`, the number of places: 1 to 9, and 2 by default.
             */
            decimals?: number;
            /**
             * @description A period's finals are made this long after it closes, which is the time to deal with cheats. Needs `close_after` or `leagues`.
             * @example 90s
             * @example 6h
             */
            finals_after?: string;
            /**
             * @description With `time`, scores are seconds and may be sent as `"1:23.456"`; the defaults become `asc`, `decimal` and 3 places.
             * @enum {string}
             */
            format?: "number" | "time";
            /**
             * @description Locked. With `decay`, the time in which a score halves: a minute or more.
             * @example 90s
             * @example 6h
             */
            half_life?: string;
            /** @description The board's id. In a request it may be left out, and must otherwise match the path. */
            id?: string;
            /** @description For each kind of period, how many past ones to keep. Older ones are deleted. */
            keep?: {
                [key: string]: number;
            };
            /** @description Seats members in small groups, with promotion between periods. Needs exactly one kind in `periods`, not `all`. Not with `close_after`, `capacity`, `decay` or `total_of`. */
            leagues?: components["schemas"]["Leagues"];
            /**
             * @description How long each accepted submission is listed, and can be voided, after it arrived. Not with `capacity`.
             * @example 90s
             * @example 6h
             */
            log?: string;
            /** @description Locked, but for its `min_matches`. Makes a board of results between sides, which takes matches in place of scores. Not with `tiebreaks`, `shards`, `capacity`, `log`, `rollup`, `total_of`, `leagues`, windows or an `operator`. */
            matches?: components["schemas"]["MatchRules"];
            /** @description The highest score that may be submitted. */
            max_score?: components["schemas"]["Score"];
            /** @description The lowest score that may be submitted. */
            min_score?: components["schemas"]["Score"];
            /**
             * @description Remember how each ranking stood when the running one of these began, for `compare=start`. Not with `capacity`, `dense` or `decay`.
             * @enum {string}
             */
            movement?: "hour" | "day" | "week" | "month";
            /**
             * @description Locked. Which row a member keeps: their `best` (the default), their `latest`, their `first`, the `sum` of all, or a sum that halves every `half_life` (`decay`).
             * @enum {string}
             */
            operator?: "best" | "latest" | "first" | "sum" | "decay";
            /**
             * @description Locked. `desc`, the default, puts the highest score first.
             * @enum {string}
             */
            order?: "desc" | "asc";
            /** @description Grows only. The kinds of period in which each score counts: any of `all` (the default), `hour`, `day`, `week`, `month`, `year` and `season`, and up to 3 rolling windows, `last:2d` to `last:90d` or `last:2h` to `last:72h`. A window is the running day or hour and those before it, which the board must have and keep. It holds their sum under `sum` or `rollup`, and their best under `best`. It can only be read, and while it is being built a read gets `unavailable`. */
            periods?: string[];
            /**
             * @description Locked. How equal entries are numbered: 1 2 3 4 (the default), 1 2 2 4, or 1 2 2 3.
             * @enum {string}
             */
            ranks?: "ordinal" | "competition" | "dense";
            /** @description A cap on each member's accepted submissions. Without it, a player's own are held to 120 a minute. */
            rate_limit?: components["schemas"]["RateLimit"];
            /**
             * @description How long the `id` of a submission or a pop is remembered. The default is `24h`.
             * @example 90s
             * @example 6h
             */
            retry_window?: string;
            /** @description Locked. The periods after the first, which must be `day`, hold the sum of their days. */
            rollup?: boolean;
            /** @description Grows only. Named periods that do not overlap. One that has closed is locked. */
            seasons?: components["schemas"]["Season"][];
            /** @description Grows only. Up to 8 names by which submissions may slice the board. */
            segments?: string[];
            /**
             * Format: int64
             * @description Refuses a submission that would add its member to more segments of one period than this. Without it, a player's own are held to 256.
             */
            segments_per_member?: number;
            /**
             * Format: int64
             * @description Locked. Spreads each ranking over 1 to 64 Redis slots. Not with `capacity` or `dense`.
             */
            shards?: number;
            /** @description Locked. For each segment name, how its values are ranked by their members' entries; read them with `by`. Not with `shards`, `capacity`, `float` or `decay`. */
            teams?: {
                [key: string]: components["schemas"]["Team"];
            };
            /** @description Locked. Up to 7 more columns, compared in turn when scores are equal. */
            tiebreaks?: components["schemas"]["Tiebreak"][];
            /** @description Up to 20 labels for runs of places. An entry's tier is the first whose condition it meets. Each has one of `rank`, `percent` and `score`; the last may have none, and takes the rest. */
            tiers?: components["schemas"]["Tier"][];
            /**
             * @description Locked. The order of entries that are equal in every column. The default is `earliest`.
             * @enum {string}
             */
            ties?: "earliest" | "member" | "member_desc";
            /** @description Locked. The IANA zone of days, weeks, months and years. The default is `UTC`. */
            timezone?: string;
            /** @description A name for people, up to 256 bytes. */
            title?: string;
            /** @description Locked. The board's only segment name. The whole board holds the sum of each member's entries in those segments. Needs `best`, `latest` or `first`; not with `rollup`, `capacity` or `teams`. */
            total_of?: string;
            /** @description Limits who takes part in each period, and how often. Needs exactly one kind in `periods`. */
            tournament?: components["schemas"]["Tournament"];
            /**
             * @description Locked. `integer`, the default, holds all of int64; `decimal` is exact; `float` is any finite double.
             * @enum {string}
             */
            type?: "integer" | "decimal" | "float";
            /**
             * @description Locked. The day on which a week begins. The default is `monday`.
             * @enum {string}
             */
            week_start?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
        };
        RulesPatch: {
            /** @description Who may use the board without a key. */
            access?: components["schemas"]["AccessPatch"] | null;
            /**
             * Format: int64
             * @description Keep only this many of the best in each ranking, and forget the rest.
             */
            capacity?: number | null;
            /**
             * @description This long after its end, a period stops taking scores for good and `period.closed` is sent.
             * @example 90s
             * @example 6h
             */
            close_after?: string | null;
            /** @description Locked. A score is a reading of a lifetime counter, and only its rise is added. Needs `sum`. */
            counter?: boolean | null;
            /** @description Locked. The local time at which a day begins. The default is `00:00`. */
            day_start?: string | null;
            /**
             * Format: int64
             * @description Locked. With `decimal`, the number of places: 1 to 9, and 2 by default.
             */
            decimals?: number | null;
            /**
             * @description A period's finals are made this long after it closes, which is the time to deal with cheats. Needs `close_after` or `leagues`.
             * @example 90s
             * @example 6h
             */
            finals_after?: string | null;
            /**
             * @description With `time`, scores are seconds and may be sent as `"1:23.456"`; the defaults become `asc`, `decimal` and 3 places.
             * @enum {string|null}
             */
            format?: "number" | "time" | null;
            /**
             * @description Locked. With `decay`, the time in which a score halves: a minute or more.
             * @example 90s
             * @example 6h
             */
            half_life?: string | null;
            /** @description The board's id. In a request it may be left out, and must otherwise match the path. */
            id?: string | null;
            /** @description For each kind of period, how many past ones to keep. Older ones are deleted. */
            keep?: {
                [key: string]: number | null;
            } | null;
            /** @description Seats members in small groups, with promotion between periods. Needs exactly one kind in `periods`, not `all`. Not with `close_after`, `capacity`, `decay` or `total_of`. */
            leagues?: components["schemas"]["LeaguesPatch"] | null;
            /**
             * @description How long each accepted submission is listed, and can be voided, after it arrived. Not with `capacity`.
             * @example 90s
             * @example 6h
             */
            log?: string | null;
            /** @description Locked, but for its `min_matches`. Makes a board of results between sides, which takes matches in place of scores. Not with `tiebreaks`, `shards`, `capacity`, `log`, `rollup`, `total_of`, `leagues`, windows or an `operator`. */
            matches?: components["schemas"]["MatchRulesPatch"] | null;
            /** @description The highest score that may be submitted. */
            max_score?: components["schemas"]["Score"] | null;
            /** @description The lowest score that may be submitted. */
            min_score?: components["schemas"]["Score"] | null;
            /**
             * @description Remember how each ranking stood when the running one of these began, for `compare=start`. Not with `capacity`, `dense` or `decay`.
             * @enum {string|null}
             */
            movement?: "hour" | "day" | "week" | "month" | null;
            /**
             * @description Locked. Which row a member keeps: their `best` (the default), their `latest`, their `first`, the `sum` of all, or a sum that halves every `half_life` (`decay`).
             * @enum {string|null}
             */
            operator?: "best" | "latest" | "first" | "sum" | "decay" | null;
            /**
             * @description Locked. `desc`, the default, puts the highest score first.
             * @enum {string|null}
             */
            order?: "desc" | "asc" | null;
            /** @description Grows only. The kinds of period in which each score counts: any of `all` (the default), `hour`, `day`, `week`, `month`, `year` and `season`, and up to 3 rolling windows, `last:2d` to `last:90d` or `last:2h` to `last:72h`. A window is the running day or hour and those before it, which the board must have and keep. It holds their sum under `sum` or `rollup`, and their best under `best`. It can only be read, and while it is being built a read gets `unavailable`. */
            periods?: string[] | null;
            /**
             * @description Locked. How equal entries are numbered: 1 2 3 4 (the default), 1 2 2 4, or 1 2 2 3.
             * @enum {string|null}
             */
            ranks?: "ordinal" | "competition" | "dense" | null;
            /** @description A cap on each member's accepted submissions. Without it, a player's own are held to 120 a minute. */
            rate_limit?: components["schemas"]["RateLimitPatch"] | null;
            /**
             * @description How long the `id` of a submission or a pop is remembered. The default is `24h`.
             * @example 90s
             * @example 6h
             */
            retry_window?: string | null;
            /** @description Locked. The periods after the first, which must be `day`, hold the sum of their days. */
            rollup?: boolean | null;
            /** @description Grows only. Named periods that do not overlap. One that has closed is locked. */
            seasons?: components["schemas"]["Season"][] | null;
            /** @description Grows only. Up to 8 names by which submissions may slice the board. */
            segments?: string[] | null;
            /**
             * Format: int64
             * @description Refuses a submission that would add its member to more segments of one period than this. Without it, a player's own are held to 256.
             */
            segments_per_member?: number | null;
            /**
             * Format: int64
             * @description Locked. Spreads each ranking over 1 to 64 Redis slots. Not with `capacity` or `dense`.
             */
            shards?: number | null;
            /** @description Locked. For each segment name, how its values are ranked by their members' entries; read them with `by`. Not with `shards`, `capacity`, `float` or `decay`. */
            teams?: {
                [key: string]: components["schemas"]["TeamPatch"] | null;
            } | null;
            /** @description Locked. Up to 7 more columns, compared in turn when scores are equal. */
            tiebreaks?: components["schemas"]["Tiebreak"][] | null;
            /** @description Up to 20 labels for runs of places. An entry's tier is the first whose condition it meets. Each has one of `rank`, `percent` and `score`; the last may have none, and takes the rest. */
            tiers?: components["schemas"]["Tier"][] | null;
            /**
             * @description Locked. The order of entries that are equal in every column. The default is `earliest`.
             * @enum {string|null}
             */
            ties?: "earliest" | "member" | "member_desc" | null;
            /** @description Locked. The IANA zone of days, weeks, months and years. The default is `UTC`. */
            timezone?: string | null;
            /** @description A name for people, up to 256 bytes. */
            title?: string | null;
            /** @description Locked. The board's only segment name. The whole board holds the sum of each member's entries in those segments. Needs `best`, `latest` or `first`; not with `rollup`, `capacity` or `teams`. */
            total_of?: string | null;
            /** @description Limits who takes part in each period, and how often. Needs exactly one kind in `periods`. */
            tournament?: components["schemas"]["TournamentPatch"] | null;
            /**
             * @description Locked. `integer`, the default, holds all of int64; `decimal` is exact; `float` is any finite double.
             * @enum {string|null}
             */
            type?: "integer" | "decimal" | "float" | null;
            /**
             * @description Locked. The day on which a week begins. The default is `monday`.
             * @enum {string|null}
             */
            week_start?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
        };
        SampleRow: {
            /** @description Its first 100 cells, each cut to 80 characters. */
            cells: string[];
            /**
             * Format: int64
             * @description Where the row starts.
             */
            line: number;
        };
        /** @description A score or a tiebreak, digit for digit. Where numbers become doubles, send a string, and ask for strings with `Prefer: scores=strings`. */
        Score: number | string;
        ScoreRank: {
            /**
             * Format: int64
             * @description 1 more than the number of entries, or on a `dense` board of distinct rows, with a better score.
             */
            rank: number;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
        };
        Season: {
            /**
             * Format: date-time
             * @description The first instant that is not included.
             */
            ends_at: string;
            /** @description The season's period has the id `season:` and this name. */
            name: string;
            /**
             * Format: date-time
             * @description The first instant that is included.
             */
            starts_at: string;
        };
        SegmentList: {
            /** @description Present while more follow. Send it as `cursor`, with the same query. */
            next_cursor?: string;
            /** @description In byte order. */
            segments: components["schemas"]["SegmentTotal"][];
        };
        SegmentTotal: {
            /** @description A slice of the board, as `name:value`. */
            segment: string;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
        };
        Side: {
            /** @description `elo`: is added to the side's rating, for the expectation alone. */
            advantage?: components["schemas"]["Score"];
            /** @description With `false`, the side is last and gets no points. */
            finished?: boolean;
            /** @description The side's one member. */
            member?: string;
            /** @description In place of `member`, several. */
            members?: string[];
            /**
             * Format: int64
             * @description 1 is best. Equal places tie, and gaps close.
             */
            place?: number;
            /** @description Higher wins. A side has one of `score`, `place` and `finished`. */
            score?: components["schemas"]["Score"];
            /** @description The side's own, besides the match's. */
            segments?: {
                [key: string]: string | string[];
            };
            /**
             * Format: int64
             * @description How many more members it has, who were erased or, for a caller without a key, are banned. An amendment that sends it back in the same side keeps them.
             */
            unnamed?: number;
        };
        Standing: {
            /**
             * Format: date-time
             * @description When the score was made.
             */
            at: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description With `liked_by`, present if that member likes the entry. */
            liked?: boolean;
            /**
             * Format: int64
             * @description How many members like the entry.
             */
            likes?: number;
            /** @description With `include=matches`, the member's latest 100 in this ranking, newest first. */
            matches?: components["schemas"]["EntryMatch"][];
            /** @description Whoever is ranked. */
            member: string;
            /**
             * Format: int64
             * @description Of a team: how many entries are listed in its segment.
             */
            members?: number;
            /**
             * Format: int64
             * @description The place among everyone, where `rank` counts among a list of members.
             */
            overall_rank?: number;
            /**
             * Format: int64
             * @description Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first.
             */
            parts?: number;
            /** @description With `compare`: where the entry stood, if it had a place. */
            previous?: components["schemas"]["Previous"];
            /** @description With `include=profile`, if the member has one. */
            profile?: components["schemas"]["Profile"];
            /** @description Present, in place of `rank`, if the member has played fewer than the board's `min_matches`. */
            provisional?: boolean;
            /**
             * Format: int64
             * @description The place in the ranking, from 1.
             */
            rank?: number;
            /** @description Under `glicko2` and `openskill`. */
            rating?: components["schemas"]["Rating"];
            /** @description On a board with `matches`, the member's in this ranking. */
            record?: components["schemas"]["Record"];
            /** @description A JSON number, digit for digit; with `Prefer: scores=strings`, a string. */
            score: components["schemas"]["Score"];
            /** @description The further columns, by name. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any. */
            tier?: string;
            /**
             * Format: double
             * @description 100 × rank / total, and on a `dense` board by competition rank. Absent on a board with `capacity`.
             */
            top_percent?: number;
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
            /**
             * @description In a league's group, where the entry would take its member, or once the group is settled, where it did.
             * @enum {string}
             */
            zone?: "promote" | "demote";
        };
        Stats: {
            /** @description The score in first place. */
            best?: components["schemas"]["Score"];
            /** @description From the lowest scores to the highest. */
            histogram: components["schemas"]["Bucket"][];
            /** @description The score at place ⌈n/2⌉. */
            median?: components["schemas"]["Score"];
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
            /** @description The score in last place. */
            worst?: components["schemas"]["Score"];
        };
        StoredMatch: {
            /** @description In place of `sides`: adds points, or sets ratings. It is not a match played. */
            adjust?: components["schemas"]["Adjustment"][];
            /**
             * Format: date-time
             * @description When it was played. By default, the time that the match already has, or else now.
             */
            at?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description The match's id. */
            id: string;
            /** @description The first of the periods that it counts in. */
            period?: components["schemas"]["Period"];
            /** @description What it did to each member on the whole board in that period, in the order of the sides. */
            results: components["schemas"]["MatchResult"][];
            /** @description Those of every side: for each name, a value, or a list of several. */
            segments?: {
                [key: string]: string | string[];
            };
            /** @description Two or more, with up to 5,000 members between them under `points`, and 100 otherwise. */
            sides?: components["schemas"]["Side"][];
            /** @description Multiplies the points, or Elo's `k`. The default is 1. */
            weight?: components["schemas"]["Score"];
        };
        Submission: {
            /** @description Under `sum` and `decay`, this actor counts once for the member in each period. An integer stands for its digits. */
            actor?: string;
            /**
             * Format: date-time
             * @description When it happened, which picks the periods and settles ties. The default is now; at most 5 minutes ahead.
             */
            at?: string;
            /** @description Your own JSON object, up to 2 KiB. */
            data?: {
                [key: string]: unknown;
            };
            /** @description Up to 128 bytes. Sent again for the same member within `retry_window`, it is not applied again. An integer stands for its digits. */
            id?: string;
            /** @description Whoever is ranked: 1 to 128 bytes, with no control character and no space at either end. An integer stands for its digits. */
            member?: string;
            /** @description Change only the rankings in which the member already has an entry. */
            only_existing?: boolean;
            /**
             * @description Replaces the board's operator for this submission.
             * @enum {string}
             */
            operator?: "best" | "latest" | "first" | "sum" | "decay";
            /** @description Write to this period alone, whatever `at` says. */
            period?: string;
            /**
             * @description Remember the `id` for less time than the board's `retry_window`, and not at all if the submission writes nothing. A longer one has no effect.
             * @example 90s
             * @example 6h
             */
            retry_window?: string;
            /** @description A number or a numeric string. One that the board's type cannot hold is refused, never rounded. */
            score: components["schemas"]["Score"];
            /** @description For each segment name, the value or values under which the score also counts. An integer stands for its digits. */
            segments?: {
                [key: string]: string | string[];
            };
            /** @description On a `counter` board, which of the member's counters was read, such as a device: up to 128 bytes, and 16 for a member. */
            source?: string;
            /** @description A value for each of the board's tiebreaks. Under `sum`, a missing one is 0. */
            tiebreaks?: {
                [key: string]: components["schemas"]["Score"];
            };
            /** @description The member's own IANA zone, which picks the day, week, month and year. */
            timezone?: string;
        };
        Team: {
            /**
             * Format: int64
             * @description Count only this many of a team's best entries, 1 to 100. By default, all count.
             */
            best?: number;
            /**
             * Format: int64
             * @description A team with fewer listed entries is not ranked. The default is 1.
             */
            min_members?: number;
            /**
             * @description `sum`, the default, adds each column. `average` is the mean score, as a float, without tiebreaks.
             * @enum {string}
             */
            score?: "sum" | "average";
        };
        TeamPatch: {
            /**
             * Format: int64
             * @description Count only this many of a team's best entries, 1 to 100. By default, all count.
             */
            best?: number | null;
            /**
             * Format: int64
             * @description A team with fewer listed entries is not ranked. The default is 1.
             */
            min_members?: number | null;
            /**
             * @description `sum`, the default, adds each column. `average` is the mean score, as a float, without tiebreaks.
             * @enum {string|null}
             */
            score?: "sum" | "average" | null;
        };
        Tiebreak: {
            /**
             * Format: int64
             * @description Locked. With `decimal`, the number of places: 1 to 9, and 2 by default.
             */
            decimals?: number;
            /** @description The column's name in submissions and entries. */
            name: string;
            /**
             * @description `desc`, the default, puts the highest value first.
             * @enum {string}
             */
            order?: "desc" | "asc";
            /**
             * @description The default is `integer`.
             * @enum {string}
             */
            type?: "integer" | "decimal" | "float";
        };
        Tier: {
            /** @description What entries show as their `tier`. */
            name: string;
            /**
             * Format: double
             * @description The tier holds the ranks up to ⌈percent × total / 100⌉. Not with `capacity` or `dense`.
             */
            percent?: number;
            /**
             * Format: int64
             * @description The worst rank in the tier.
             */
            rank?: number;
            /** @description The worst score in the tier. */
            score?: components["schemas"]["Score"];
        };
        TierCount: {
            /**
             * Format: int64
             * @description How many entries are in the tier.
             */
            count: number;
            /** @description The score of the tier's last entry, if it has any. */
            cutoff?: components["schemas"]["Score"];
            /** @description The tier's name. */
            name: string;
        };
        TierCounts: {
            /** @description In the order of the board's rules. */
            tiers: components["schemas"]["TierCount"][];
            /**
             * Format: int64
             * @description How many entries are ranked.
             */
            total: number;
        };
        Tournament: {
            /**
             * Format: int64
             * @description The accepted submissions that a member has in each period, up to 1,000,000. By default, any number.
             */
            attempts?: number;
            /** @description Members must join a period before they submit to it. By default, a first score joins. */
            join?: boolean;
            /**
             * Format: int64
             * @description The most entrants in a period. Not with `shards`.
             */
            limit?: number;
        };
        TournamentPatch: {
            /**
             * Format: int64
             * @description The accepted submissions that a member has in each period, up to 1,000,000. By default, any number.
             */
            attempts?: number | null;
            /** @description Members must join a period before they submit to it. By default, a first score joins. */
            join?: boolean | null;
            /**
             * Format: int64
             * @description The most entrants in a period. Not with `shards`.
             */
            limit?: number | null;
        };
        VoidCount: {
            /**
             * Format: int64
             * @description How many this call voided.
             */
            voided: number;
        };
        VoidQuery: {
            /** @description Up to 1,000 of the submissions' own. An integer stands for its digits. */
            ids?: string[];
            /** @description Up to 1,000, from receipts or the log. One that names nothing is passed over. */
            refs?: string[];
            /**
             * Format: date-time
             * @description All that arrived at this instant or later.
             */
            since?: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Access = components['schemas']['Access'];
export type AccessPatch = components['schemas']['AccessPatch'];
export type Adjustment = components['schemas']['Adjustment'];
export type Answer = components['schemas']['Answer'];
export type Assignment = components['schemas']['Assignment'];
export type AuditItem = components['schemas']['AuditItem'];
export type AuditList = components['schemas']['AuditList'];
export type Ban = components['schemas']['Ban'];
export type BanList = components['schemas']['BanList'];
export type BanTerms = components['schemas']['BanTerms'];
export type Batch = components['schemas']['Batch'];
export type BatchReceipt = components['schemas']['BatchReceipt'];
export type BoardFinal = components['schemas']['BoardFinal'];
export type BoardInfo = components['schemas']['BoardInfo'];
export type BoardList = components['schemas']['BoardList'];
export type BoardReceipt = components['schemas']['BoardReceipt'];
export type BoardScores = components['schemas']['BoardScores'];
export type BoardStanding = components['schemas']['BoardStanding'];
export type BoardSubmission = components['schemas']['BoardSubmission'];
export type Bucket = components['schemas']['Bucket'];
export type ChosenColumn = components['schemas']['ChosenColumn'];
export type Claim = components['schemas']['Claim'];
export type ClearScope = components['schemas']['ClearScope'];
export type CorrectedEntry = components['schemas']['CorrectedEntry'];
export type Correction = components['schemas']['Correction'];
export type Division = components['schemas']['Division'];
export type Doubt = components['schemas']['Doubt'];
export type Entrant = components['schemas']['Entrant'];
export type Entrants = components['schemas']['Entrants'];
export type Entry = components['schemas']['Entry'];
export type EntryMatch = components['schemas']['EntryMatch'];
export type Final = components['schemas']['Final'];
export type FinalLeague = components['schemas']['FinalLeague'];
export type Finals = components['schemas']['Finals'];
export type FinalsPage = components['schemas']['FinalsPage'];
export type FriendList = components['schemas']['FriendList'];
export type GuestRequest = components['schemas']['GuestRequest'];
export type GuestSecret = components['schemas']['GuestSecret'];
export type GuestToken = components['schemas']['GuestToken'];
export type Health = components['schemas']['Health'];
export type History = components['schemas']['History'];
export type ImportInfo = components['schemas']['ImportInfo'];
export type ImportList = components['schemas']['ImportList'];
export type ImportReceipt = components['schemas']['ImportReceipt'];
export type ImportReport = components['schemas']['ImportReport'];
export type ImportWarning = components['schemas']['ImportWarning'];
export type Joining = components['schemas']['Joining'];
export type Key = components['schemas']['Key'];
export type KeyList = components['schemas']['KeyList'];
export type KeyTerms = components['schemas']['KeyTerms'];
export type League = components['schemas']['League'];
export type LeagueResult = components['schemas']['LeagueResult'];
export type Leagues = components['schemas']['Leagues'];
export type LeaguesPatch = components['schemas']['LeaguesPatch'];
export type LikeCount = components['schemas']['LikeCount'];
export type Likes = components['schemas']['Likes'];
export type Log = components['schemas']['Log'];
export type LogItem = components['schemas']['LogItem'];
export type Lookup = components['schemas']['Lookup'];
export type Match = components['schemas']['Match'];
export type MatchList = components['schemas']['MatchList'];
export type MatchReceipt = components['schemas']['MatchReceipt'];
export type MatchResult = components['schemas']['MatchResult'];
export type MatchRules = components['schemas']['MatchRules'];
export type MatchRulesPatch = components['schemas']['MatchRulesPatch'];
export type MatchStanding = components['schemas']['MatchStanding'];
export type MemberEntries = components['schemas']['MemberEntries'];
export type MemberFinals = components['schemas']['MemberFinals'];
export type MemberList = components['schemas']['MemberList'];
export type MemberProfile = components['schemas']['MemberProfile'];
export type NewGuest = components['schemas']['NewGuest'];
export type NewKey = components['schemas']['NewKey'];
export type Page = components['schemas']['Page'];
export type PastEntry = components['schemas']['PastEntry'];
export type Period = components['schemas']['Period'];
export type PeriodList = components['schemas']['PeriodList'];
export type Pop = components['schemas']['Pop'];
export type Previous = components['schemas']['Previous'];
export type Problem = components['schemas']['Problem'];
export type Profile = components['schemas']['Profile'];
export type ProfilePatch = components['schemas']['ProfilePatch'];
export type RankingEntry = components['schemas']['RankingEntry'];
export type RankingList = components['schemas']['RankingList'];
export type RateLimit = components['schemas']['RateLimit'];
export type RateLimitPatch = components['schemas']['RateLimitPatch'];
export type Rating = components['schemas']['Rating'];
export type Receipt = components['schemas']['Receipt'];
export type ReceiptList = components['schemas']['ReceiptList'];
export type Record = components['schemas']['Record'];
export type Refusal = components['schemas']['Refusal'];
export type Rejection = components['schemas']['Rejection'];
export type Removal = components['schemas']['Removal'];
export type Result = components['schemas']['Result'];
export type RowProblem = components['schemas']['RowProblem'];
export type Rules = components['schemas']['Rules'];
export type RulesPatch = components['schemas']['RulesPatch'];
export type SampleRow = components['schemas']['SampleRow'];
export type Score = components['schemas']['Score'];
export type ScoreRank = components['schemas']['ScoreRank'];
export type Season = components['schemas']['Season'];
export type SegmentList = components['schemas']['SegmentList'];
export type SegmentTotal = components['schemas']['SegmentTotal'];
export type Side = components['schemas']['Side'];
export type Standing = components['schemas']['Standing'];
export type Stats = components['schemas']['Stats'];
export type StoredMatch = components['schemas']['StoredMatch'];
export type Submission = components['schemas']['Submission'];
export type Team = components['schemas']['Team'];
export type TeamPatch = components['schemas']['TeamPatch'];
export type Tiebreak = components['schemas']['Tiebreak'];
export type Tier = components['schemas']['Tier'];
export type TierCount = components['schemas']['TierCount'];
export type TierCounts = components['schemas']['TierCounts'];
export type Tournament = components['schemas']['Tournament'];
export type TournamentPatch = components['schemas']['TournamentPatch'];
export type VoidCount = components['schemas']['VoidCount'];
export type VoidQuery = components['schemas']['VoidQuery'];
export interface operations {
    checkHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    getOpenAPI: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
        };
    };
    checkReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only the actions on this board.
                 * @example arcade
                 */
                board?: string;
                /**
                 * @description Only the actions on this member.
                 * @example ana
                 */
                member?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditList"];
                };
            };
        };
    };
    backUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
        };
    };
    listGlobalBans: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BanList"];
                };
            };
        };
    };
    banEverywhere: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "reason": "speed hack",
                 *       "until": "2099-01-01T00:00:00Z"
                 *     }
                 */
                "application/json": components["schemas"]["BanTerms"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    unbanEverywhere: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listBoards: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only the boards whose id begins so.
                 * @example level-
                 */
                prefix?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardList"];
                };
            };
        };
    };
    getBoard: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardInfo"];
                };
            };
        };
    };
    putBoard: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "Arcade",
                 *       "periods": [
                 *         "all",
                 *         "day"
                 *       ],
                 *       "segments": [
                 *         "city"
                 *       ],
                 *       "log": "168h",
                 *       "access": {
                 *         "read": "players"
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["Rules"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardInfo"];
                };
            };
        };
    };
    deleteBoard: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    patchBoard: {
        parameters: {
            query?: {
                /** @description Also change locked rules, where a rebuild can, and rank the entries anew. Writes wait meanwhile. */
                rebuild?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "Arcade, second season",
                 *       "capacity": null,
                 *       "access": {
                 *         "read": "public"
                 *       }
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["RulesPatch"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardInfo"];
                };
            };
        };
    };
    listBans: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BanList"];
                };
            };
        };
    };
    ban: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "reason": "speed hack",
                 *       "until": "2099-01-01T00:00:00Z"
                 *     }
                 */
                "application/json": components["schemas"]["BanTerms"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    unban: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    submitBatch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "scores": [
                 *         {
                 *           "member": "ana",
                 *           "score": 4200
                 *         },
                 *         {
                 *           "member": "bo",
                 *           "score": 3900
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Batch"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "accepted": 2,
                     *       "duplicates": 0,
                     *       "rejected": []
                     *     }
                     */
                    "application/json": components["schemas"]["BatchReceipt"];
                };
            };
        };
    };
    clearBoard: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "segment": "city:lima"
                 *     }
                 */
                "application/json": components["schemas"]["ClearScope"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listEntrants: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description An id, a kind, or a kind and a step back. By default, the running period or, between seasons, the next.
                 * @example 2026-W14
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Entrants"];
                };
            };
        };
    };
    getEntrant: {
        parameters: {
            query?: {
                /**
                 * @description An id, a kind, or a kind and a step back. By default, the running period or, between seasons, the next.
                 * @example 2026-W14
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Entrant"];
                };
            };
        };
    };
    join: {
        parameters: {
            query?: {
                /**
                 * @description An id, a kind, or a kind and a step back. By default, the running period or, between seasons, the next.
                 * @example 2026-W14
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "extra_attempts": 2
                 *     }
                 */
                "application/json": components["schemas"]["Joining"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Entrant"];
                };
            };
        };
    };
    leave: {
        parameters: {
            query?: {
                /**
                 * @description An id, a kind, or a kind and a step back. By default, the running period or, between seasons, the next.
                 * @example 2026-W14
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listEntries: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description Only the entries in this tier. Like a score bound, it adds `matched` to the page.
                 * @example gold
                 */
                tier?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Entries to skip, counted within the score bounds. Not with `cursor`. */
                offset?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /** @description The end of the ranking to start from. */
                from?: "top" | "bottom";
                /**
                 * @description Only scores at or above this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                gte?: string;
                /**
                 * @description Only scores above this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                gt?: string;
                /**
                 * @description Only scores at or below this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                lte?: string;
                /**
                 * @description Only scores below this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                lt?: string;
                /** @description Accept a cached page up to this many seconds old. */
                max_age?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "board": "arcade",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "total": 2,
                     *       "entries": [
                     *         {
                     *           "rank": 1,
                     *           "member": "ana",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z"
                     *         },
                     *         {
                     *           "rank": 2,
                     *           "member": "bo",
                     *           "score": 3900,
                     *           "at": "2026-05-04T17:05:00Z"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Page"];
                };
            };
        };
    };
    getEntry: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "rank": 1,
                     *       "member": "ana",
                     *       "score": 4200,
                     *       "at": "2026-05-04T18:30:00Z",
                     *       "total": 2,
                     *       "top_percent": 50
                     *     }
                     */
                    "application/json": components["schemas"]["Standing"];
                };
            };
        };
    };
    correctEntry: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "score": 4100
                 *     }
                 */
                "application/json": components["schemas"]["Correction"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CorrectedEntry"];
                };
            };
        };
    };
    removeEntry: {
        parameters: {
            query?: {
                /**
                 * @description Remove from this period only, its segments included. By default, from every period.
                 * @example 2026-03-27
                 */
                period?: string;
                /**
                 * @description Remove from this segment only. By default, from the whole board and every segment.
                 * @example city:seoul
                 */
                segment?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Removal"];
                };
            };
        };
    };
    listAround: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /** @description Entries on each side of the member. */
                radius?: number;
                /** @description Near an end of the ranking, take more from the other side so that the page keeps its size. */
                fill?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "board": "arcade",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "total": 2,
                     *       "entries": [
                     *         {
                     *           "rank": 1,
                     *           "member": "ana",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z"
                     *         },
                     *         {
                     *           "rank": 2,
                     *           "member": "bo",
                     *           "score": 3900,
                     *           "at": "2026-05-04T17:05:00Z"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Page"];
                };
            };
        };
    };
    listAmongFriends: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "board": "arcade",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "total": 2,
                     *       "entries": [
                     *         {
                     *           "rank": 1,
                     *           "member": "ana",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z"
                     *         },
                     *         {
                     *           "rank": 2,
                     *           "member": "bo",
                     *           "score": 3900,
                     *           "at": "2026-05-04T17:05:00Z"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Page"];
                };
            };
        };
    };
    listHistory: {
        parameters: {
            query?: {
                /**
                 * @description One of the board's kinds of period. By default, its first.
                 * @example day
                 */
                kind?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /** @description Also list a banned member's entries, without `rank`. Only a key gets them. */
                hidden?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
        };
    };
    listLikes: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Likes"];
                };
            };
        };
    };
    like: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LikeCount"];
                };
            };
        };
    };
    unlike: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LikeCount"];
                };
            };
        };
    };
    listLog: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "log": [
                     *         {
                     *           "ref": "00065102a1b7d2003c8a4e51",
                     *           "received_at": "2026-05-04T18:30:00Z",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z",
                     *           "id": "game-7",
                     *           "segments": {
                     *             "city": "lima"
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Log"];
                };
            };
        };
    };
    listRankings: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RankingList"];
                };
            };
        };
    };
    voidSubmissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "ids": [
                 *         "game-7"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["VoidQuery"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VoidCount"];
                };
            };
        };
    };
    exportFile: {
        parameters: {
            query?: {
                /** @description `jsonl` also has each entry's `data` and `profile`. `xlsx` holds up to 1,048,575 entries. */
                format?: "csv" | "jsonl" | "xlsx";
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description Each of this name's segments in turn, with a leading `segment` column. Not with `segment` or `by`.
                 * @example city
                 */
                each_segment?: string;
                /**
                 * @description Only the entries in this tier.
                 * @example gold
                 */
                tier?: string;
                /** @description With `true`, the period's finals, with `claimed_at`. The default period is then the last that has ended. */
                finals?: boolean;
                /** @description Only this many entries of each ranking. By default, all. */
                limit?: number;
                /** @description Unless `false`, CSV begins with the byte-order mark that Excel needs to read UTF-8. */
                bom?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/jsonl": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                    "text/csv": string;
                };
            };
        };
    };
    listFinals: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only the entries that were in this tier. It adds `matched` to the page.
                 * @example gold
                 */
                tier?: string;
                /** @description With `profile`, each entry has its member's, as it is now. */
                include?: "profile"[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FinalsPage"];
                };
            };
        };
    };
    makeFinals: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Finals"];
                };
            };
        };
    };
    claim: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "payment-81"
                 *     }
                 */
                "application/json": components["schemas"]["Claim"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardFinal"];
                };
            };
        };
    };
    importFile: {
        parameters: {
            query?: {
                /** @description The column of members' ids; by default, `member`. `first+last` joins two, as it does for a name or a segment. A name, or a position such as `#1`. */
                member_column?: string;
                /** @description The column of scores; by default, `score`. A name, or a position such as `#1`. */
                score_column?: string;
                /** @description When each score happened; by default, `at`, if there is one. A name, or a position such as `#1`. */
                at_column?: string;
                /** @description The name for each member's profile; by default, `name`, if there is one. A name, or a position such as `#1`. */
                name_column?: string;
                /** @description Each row's id, so that it counts once in whatever file it comes. A name, or a position such as `#1`. */
                id_column?: string;
                /** @description The column of a segment, as `NAME=COLUMN`. */
                segment_column?: string[];
                /** @description The column of a tiebreak, as `NAME=COLUMN`. */
                tiebreak_column?: string[];
                /** @description Make a match of each row: the columns of one side, as `MEMBER=SCORE`. */
                side?: string[];
                /** @description Make one match of the whole file, or replace the one with this id. */
                match?: string;
                /** @description The places in that match; by default it is placed by its scores, lowest first for times or with `order=asc`. A name, or a position such as `#1`. */
                place_column?: string;
                /** @description When that match was played; by default, the file's last date, or else now. */
                at?: string;
                /** @description Write every row to this period alone. */
                period?: string;
                /** @description Count every row in this segment too, as `name:value`. */
                segment?: string[];
                /** @description The operator that a missing board gets, and that any other must have. */
                operator?: "best" | "latest" | "first" | "sum" | "decay";
                /** @description Likewise. `asc` if lower is better. */
                order?: "desc" | "asc";
                /** @description Likewise. */
                ranks?: "ordinal" | "competition" | "dense";
                /** @description The title that a missing board gets. */
                title?: string;
                /** @description Fail if the board is missing. */
                no_new_board?: boolean;
                /** @description Take the rows of these doubts as they are. */
                accept?: ("direction" | "similar_members" | "similar_segments" | "repeated_members" | "odd_times" | "gap_times" | "undated_rows" | "rows_in_a_cell" | "changed_matches")[];
                /** @description Take a member or segment that is spelled nearly like an earlier one for that one. */
                merge_similar?: boolean;
                /** @description Count rows that have been imported before. */
                again?: boolean;
                /** @description Once the file has passed its check, empty `period`, or the whole board, first. Needs an admin key. */
                replace?: boolean;
                /** @description Give profiles the file's names, where they have others. */
                rename?: boolean;
                /** @description Check the file and report the first `ranks` as they would be, but write nothing. */
                dry_run?: boolean;
                /** @description Import the good rows, even if there are bad ones. */
                skip_bad_rows?: boolean;
                /** @description Round to the places that the board has, half away from zero. */
                round?: boolean;
                /** @description Leave profiles alone. */
                no_names?: boolean;
                /** @description Where the file leaves it open. */
                decimal_mark?: "point" | "comma";
                /** @description Where the file leaves it open. */
                date_order?: "dmy" | "mdy" | "ymd";
                /** @description Of text that is not UTF-8, such as `windows-1252`. */
                encoding?: string;
                /** @description The sheet of a workbook, if several have the columns. */
                sheet?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example member,score
                 *     ana,1500
                 *     bo,1200
                 */
                "text/csv": string;
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                    "text/event-stream": string;
                };
            };
        };
    };
    listImports: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportList"];
                };
            };
        };
    };
    submitImport: {
        parameters: {
            query?: {
                /** @description Stands for the file's first `rows` rows. Mode `row` needs it. */
                digest?: string;
                /** @description The rows that `digest` stands for. */
                rows?: number;
                /** @description What each `id` is. `row`: a row's place in this file. `id`: the member's own, in any file. `total`: the same, but a changed score counts by its difference. `segment`: none, and a score with segments counts in those alone. By default `row`, or without a `digest`, `id`. */
                mode?: "row" | "id" | "total" | "segment";
                /** @description Of the file, after this batch. `partial` has ended, but left rows out. After `complete`, every row is a duplicate. */
                state?: "begun" | "partial" | "complete";
                /** @description The id of the period that holds all of the rows, if they count in no other. Clearing it forgets the file. */
                period?: string;
                /** @description The name of a run that counts the rows anew. */
                again?: string;
                /** @description Only find the duplicates. */
                dry_run?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "scores": [
                 *         {
                 *           "member": "ana",
                 *           "score": 4200
                 *         },
                 *         {
                 *           "member": "bo",
                 *           "score": 3900
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Batch"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReceipt"];
                };
            };
        };
    };
    getLeague: {
        parameters: {
            query?: {
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "member": "ana",
                     *       "division": "silver",
                     *       "last": {
                     *         "period": {
                     *           "id": "2026-W18",
                     *           "starts_at": "2026-04-27T00:00:00Z",
                     *           "ends_at": "2026-05-04T00:00:00Z",
                     *           "closed": true
                     *         },
                     *         "division": "bronze",
                     *         "segment": "league:bronze-17",
                     *         "rank": 2,
                     *         "outcome": "promoted"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["League"];
                };
            };
        };
    };
    setDivision: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "division": "silver"
                 *     }
                 */
                "application/json": components["schemas"]["Assignment"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    streamEntries: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description Only the entries in this tier. Like a score bound, it adds `matched` to the page.
                 * @example gold
                 */
                tier?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Entries to skip, counted within the score bounds. Not with `cursor`. */
                offset?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /** @description The end of the ranking to start from. */
                from?: "top" | "bottom";
                /**
                 * @description Only scores at or above this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                gte?: string;
                /**
                 * @description Only scores above this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                gt?: string;
                /**
                 * @description Only scores at or below this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                lte?: string;
                /**
                 * @description Only scores below this. Any bound adds `matched` to the page.
                 * @example 1000
                 */
                lt?: string;
                /** @description A player token, for `EventSource`, which cannot set headers. A key is not accepted here. */
                access_token?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
        };
    };
    lookUp: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with `movement`, its place when the running hour, day, week or month began.
                 * @example week-1
                 */
                compare?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "members": [
                 *         "ana",
                 *         "bo"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Lookup"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "board": "arcade",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "total": 2,
                     *       "entries": [
                     *         {
                     *           "rank": 1,
                     *           "member": "ana",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z"
                     *         },
                     *         {
                     *           "rank": 2,
                     *           "member": "bo",
                     *           "score": 3900,
                     *           "at": "2026-05-04T17:05:00Z"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Page"];
                };
            };
        };
    };
    listMatches: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only this member's matches.
                 * @example ana
                 */
                member?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchList"];
                };
            };
        };
    };
    getMatch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoredMatch"];
                };
            };
        };
    };
    putMatch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "sides": [
                 *         {
                 *           "member": "ana",
                 *           "score": 2
                 *         },
                 *         {
                 *           "member": "bo",
                 *           "score": 1
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Match"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "round-7",
                     *       "at": "2026-05-04T18:30:00Z",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "results": [
                     *         {
                     *           "member": "ana",
                     *           "score": 1516,
                     *           "rank": 1
                     *         },
                     *         {
                     *           "member": "bo",
                     *           "score": 1484,
                     *           "rank": 2
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["MatchReceipt"];
                };
            };
        };
    };
    deleteMatch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listPeriods: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description One of the board's kinds of period. By default, its first.
                 * @example day
                 */
                kind?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PeriodList"];
                };
            };
        };
    };
    popEntries: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "count": 2
                 *     }
                 */
                "application/json": components["schemas"]["Pop"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "board": "arcade",
                     *       "period": {
                     *         "id": "all"
                     *       },
                     *       "total": 2,
                     *       "entries": [
                     *         {
                     *           "rank": 1,
                     *           "member": "ana",
                     *           "score": 4200,
                     *           "at": "2026-05-04T18:30:00Z"
                     *         },
                     *         {
                     *           "rank": 2,
                     *           "member": "bo",
                     *           "score": 3900,
                     *           "at": "2026-05-04T17:05:00Z"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Page"];
                };
            };
        };
    };
    rankScore: {
        parameters: {
            query: {
                /**
                 * @description The score to place.
                 * @example 1500
                 */
                score: string;
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "rank": 2,
                     *       "total": 2
                     *     }
                     */
                    "application/json": components["schemas"]["ScoreRank"];
                };
            };
        };
    };
    submitScore: {
        parameters: {
            query?: {
                /** @description With `false`, the reply has no ranks or totals, and costs less. */
                ranks?: boolean;
                /** @description Each result gains `passed`, with up to this many members. Only for callers who may read the ranking. */
                passed?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "member": "ana",
                 *       "score": 4200,
                 *       "segments": {
                 *         "city": "lima"
                 *       },
                 *       "id": "game-7"
                 *     }
                 */
                "application/json": components["schemas"]["Submission"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "member": "ana",
                     *       "duplicate": false,
                     *       "results": [
                     *         {
                     *           "period": {
                     *             "id": "all"
                     *           },
                     *           "changed": true,
                     *           "score": 4200,
                     *           "rank": 1,
                     *           "previous_rank": 2,
                     *           "total": 2
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    listSegments: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SegmentList"];
                };
            };
        };
    };
    getStats: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /** @description The most buckets that the histogram may have. */
                buckets?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stats"];
                };
            };
        };
    };
    countTiers: {
        parameters: {
            query?: {
                /**
                 * @description An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). By default, the current period of the board's first kind.
                 * @example day-1
                 */
                period?: string;
                /**
                 * @description One slice of the board, as `name:value`. By default, the whole board.
                 * @example city:seoul
                 */
                segment?: string;
                /**
                 * @description A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team.
                 * @example clan
                 */
                by?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "total": 95,
                     *       "tiers": [
                     *         {
                     *           "name": "gold",
                     *           "count": 10,
                     *           "cutoff": 4200
                     *         },
                     *         {
                     *           "name": "silver",
                     *           "count": 85,
                     *           "cutoff": 15
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["TierCounts"];
                };
            };
        };
    };
    makeGuest: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "name": "Zoë"
                 *     }
                 */
                "application/json": components["schemas"]["GuestRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewGuest"];
                };
            };
        };
    };
    renewGuestToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "secret": "ZQ4V7KJ2M6XW3TBN5RHC2YDPLA"
                 *     }
                 */
                "application/json": components["schemas"]["GuestSecret"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GuestToken"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyList"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "night-shift",
                 *       "role": "moderator",
                 *       "boards": "chess-"
                 *     }
                 */
                "application/json": components["schemas"]["KeyTerms"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewKey"];
                };
            };
        };
    };
    deleteKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    searchMembers: {
        parameters: {
            query: {
                /**
                 * @description The start of a word of the name, and any words that follow it, whatever the case and accents.
                 * @example kim
                 */
                name: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberList"];
                };
            };
        };
    };
    getProfile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "Ana",
                     *       "avatar_url": "https://example.com/ana.png"
                     *     }
                     */
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    putProfile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Ana",
                 *       "avatar_url": "https://example.com/ana.png"
                 *     }
                 */
                "application/json": components["schemas"]["Profile"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "Ana",
                     *       "avatar_url": "https://example.com/ana.png"
                     *     }
                     */
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    eraseMember: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    patchProfile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Ana Lima",
                 *       "avatar_url": null
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["ProfilePatch"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "name": "Ana",
                     *       "avatar_url": "https://example.com/ana.png"
                     *     }
                     */
                    "application/json": components["schemas"]["Profile"];
                };
            };
        };
    };
    listMemberEntries: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only these boards: up to 100 ids, separated by commas. One that does not exist is left out.
                 * @example arcade,laps
                 */
                boards?: string;
                /**
                 * @description Only the boards whose id begins so.
                 * @example level-
                 */
                prefix?: string;
                /**
                 * @description An id, a kind, or a kind and a step back. Boards that lack it are left out. By default, the current period of each board's first kind.
                 * @example week
                 */
                period?: string;
                /**
                 * @description The reader's own IANA zone, which picks the day, week, month or year that a kind of period means.
                 * @example Asia/Seoul
                 */
                timezone?: string;
                /** @description What to add to each entry, separated by commas. It may also be repeated. */
                include?: ("profile" | "likes" | "matches")[];
                /**
                 * @description Add `liked` to the entries that this member likes. Needs a key, or that member's own token.
                 * @example bo
                 */
                liked_by?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberEntries"];
                };
            };
        };
    };
    listMemberFinals: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before, sent with an otherwise equal query. */
                cursor?: string;
                /**
                 * @description Only the boards whose id begins so.
                 * @example level-
                 */
                prefix?: string;
                /** @description With `true`, only the entries that have not been claimed. */
                unclaimed?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberFinals"];
                };
            };
        };
    };
    listFriends: {
        parameters: {
            query?: {
                /**
                 * @description List only the friends that this other member has too. Needs a key.
                 * @example bo
                 */
                mutual_with?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "friends": [
                     *         "bo",
                     *         "cy"
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["FriendList"];
                };
            };
        };
    };
    putFriends: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "friends": [
                 *         "bo",
                 *         "cy"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["FriendList"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "friends": [
                     *         "bo",
                     *         "cy"
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["FriendList"];
                };
            };
        };
    };
    hasFriend: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    addFriend: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    removeFriend: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    submitMany: {
        parameters: {
            query?: {
                /** @description With `false`, the reply has no ranks or totals, and costs less. */
                ranks?: boolean;
                /** @description Each result gains `passed`, with up to this many members. Only for callers who may read the ranking. */
                passed?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "scores": [
                 *         {
                 *           "board": "arcade",
                 *           "member": "ana",
                 *           "score": 4200,
                 *           "id": "game-7"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["BoardScores"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReceiptList"];
                };
            };
        };
    };
}
