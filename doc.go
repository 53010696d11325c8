// Package laurel keeps leaderboards: exact scores, fair ties, safe retries, periods in any time zone, friends and
// bans, in a folder on disk or on Redis.
//
// [Open] a store, give a [Board] its [Rules] with [Board.Put], then [Board.Submit] scores and read them with
// [Board.Entries], [Board.Entry] and [Board.Around]. Any number of processes may share one Redis, and this package
// and the Laurel service may be used side by side on it.
//
// A member is whoever or whatever is ranked. A ranking is one ordered list: a board, a period, and a segment or
// none. An entry is a member's row in a ranking. Reads cost O(log n) plus the entries they return.
//
// Everything is safe for concurrent use, and concurrent writes share their trips to the store, so more goroutines
// bring more throughput.
package laurel
