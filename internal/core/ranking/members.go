package ranking

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// GetMembers reads the rows of some members, in one batch for each shard. Key gives each one's key.
func GetMembers(ctx context.Context, source Source, table store.Table, members []string, key func(member string) string) ([]store.Row, error) {
	indexes := ByShard(members, source.Shards(), func(index int) int { return index })
	answers, err := Ask(ctx, source, func(shard int) []store.Query {
		return lists.Map(indexes[shard], func(i int) store.Query { return store.Query{Op: store.Get, Table: table, Key: key(members[i])} })
	})
	if err != nil {
		return nil, err
	}
	rows := make([]store.Row, len(members))
	for shard, results := range answers {
		for i := range results {
			rows[indexes[shard][i]] = results[i].Row
		}
	}
	return rows, nil
}

// ByShard groups something of each member by the member's shard.
func ByShard[T any](members []string, shards int, of func(index int) T) [][]T {
	groups := make([][]T, shards)
	for i, member := range members {
		shard := layout.Shard(member, shards)
		groups[shard] = append(groups[shard], of(i))
	}
	return groups
}
