// Package people keeps what all boards share of a member: their profile, their friends and, for a guest, their secret.
package people

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/names"
)

// People is the members of one store. Its errors are ready for callers to see.
type People struct {
	catalog *catalog.Catalog
	lanes   []*lane.Lane // by shard
	blocked names.Blocklist
}

// New returns the members of a catalog's store, who may choose no name with a blocked word in it.
func New(c *catalog.Catalog, blockedWords []string) *People {
	p := &People{catalog: c, blocked: names.NewBlocklist(blockedWords)}
	for _, partition := range Partitions() {
		p.lanes = append(p.lanes, &lane.Lane{Store: c.Store, Partition: partition, Counters: &c.Counters})
	}
	return p
}

// Partitions returns where members are kept, by shard.
func Partitions() []store.Partition {
	partitions := make([]store.Partition, layout.PeopleShards)
	for shard := range partitions {
		partitions[shard] = layout.People(shard)
	}
	return partitions
}

// Shards implements [ranking.Source].
func (p *People) Shards() int { return len(p.lanes) }

// ReadEach implements [ranking.Source].
func (p *People) ReadEach(ctx context.Context, queries [][]store.Query) ([][]store.Result, error) {
	return p.catalog.Gather(ctx, Partitions(), queries)
}

// Read implements [ranking.Source].
func (p *People) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	return p.catalog.Store.Read(ctx, p.lanes[shard].Partition, queries)
}

// Erase deletes a member's profile, requests and friends, and takes them out of others'.
func (p *People) Erase(ctx context.Context, member string) error {
	if err := p.withdrawRequests(ctx, member); err != nil {
		return err
	}
	if _, err := p.SetFriends(ctx, member, nil); err != nil {
		return err
	}
	if err := p.leaveAllLists(ctx, member); err != nil {
		return err
	}
	return p.deleteProfile(ctx, member)
}

func (p *People) laneOf(member string) *lane.Lane { return p.lanes[layout.Shard(member, len(p.lanes))] }

func (p *People) checkWrite(member string) error {
	if err := p.catalog.CheckWritable(); err != nil {
		return err
	}
	return input.Member("member", member)
}
