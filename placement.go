package laurel

import (
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// relationOf returns the relation that a table is one direction of, if any.
func relationOf(t store.Table) (layout.Relation, bool) {
	period, _ := layout.ParsePeriod(t.Name)
	for _, r := range []layout.Relation{layout.Friends, period.Likes(), period.Actors()} {
		if t == r.Forward || t == r.Backward {
			return r, true
		}
	}
	return layout.Relation{}, false
}

// placement returns the function that says in which of count shards a row of a table belongs, given its key.
// It is nil for a table whose rows belong to no member. The codec matters only for rankings.
func placement(t store.Table, codec sortkey.Codec, count int) func(key string) int {
	_, _, isRanking := layout.ParseRanking(t.Name)
	relation, isRelation := relationOf(t)
	switch {
	case isRanking:
		return func(key string) int { return layout.Shard(codec.Member(key), count) }
	case isRelation:
		return func(key string) int {
			from, to := layout.SplitPair(key)
			if t == relation.Backward {
				from = to
			}
			return layout.Shard(from, count)
		}
	case t == layout.Marks, t == layout.Profiles, t == layout.FriendLists:
		return func(key string) int { return layout.Shard(key, count) }
	case t == layout.Retries, t == layout.Rates:
		return func(key string) int { return layout.DigestShard(key, count) }
	}
	return nil
}

// decodeJob reads a row of the catalog's table of jobs.
func decodeJob(row store.Row) (job jobs.Job, args jobArgs, err error) {
	if job, err = jobs.Decode(row); err == nil {
		args, err = argsOf(job)
	}
	return job, args, err
}
