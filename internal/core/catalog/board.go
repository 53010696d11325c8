package catalog

import (
	"context"
	"errors"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Definition is a board's row in the catalog.
type Definition struct {
	Format     int              `json:"format"`     // of the Laurel that last stored it; a server of any older one cannot read it
	Generation string           `json:"generation"` // new each time that the board is made or rebuilt
	Version    int64            `json:"version"`    // rises with each change that writers must know of
	Rules      laureltype.Rules `json:"rules"`
	Clearing   *Clearing        `json:"clearing,omitzero"`   // writes to what it empties wait until it has ended
	Rebuilding *Definition      `json:"rebuilding,omitzero"` // of the generation that is being filled; writes wait for it too
	rules.Progress
}

// Content is the definition as it is stored.
func (d Definition) Content() store.Content {
	d.Format = layout.Version
	value, _ := json.Marshal(d, json.Deterministic(true)) // checked rules always encode
	return store.Listing(string(value))
}

// Fence is what the fence of each shard holds while this version is in force.
func (d Definition) Fence() string { return strconv.FormatInt(d.Version, 10) }

// Ref names one generation of a board. It is enough to find all of its data.
type Ref struct {
	ID         string `json:"id"`
	Generation string `json:"generation"`
	Shards     int    `json:"shards"`
}

// Partitions returns the board's partitions, by shard.
func (r Ref) Partitions() []store.Partition {
	partitions := make([]store.Partition, r.Shards)
	for shard := range partitions {
		partitions[shard] = layout.Board(r.ID, r.Generation, shard)
	}
	return partitions
}

// Board is one version of a board. It never changes; a newer one takes its place.
type Board struct {
	*plan.Planner
	Catalog    *Catalog
	ID         string
	Definition Definition
	Row        store.Row    // that the definition came from
	Lanes      []*lane.Lane // by shard

	partitions []store.Partition // of the lanes
}

// UnreadableError is the error for a board whose row in the catalog is damaged. No other board is affected.
type UnreadableError struct {
	Row   store.Row
	cause string
}

func (e *UnreadableError) Error() string { return e.Unwrap().Error() }

// Unwrap returns what callers see. It does not wrap the cause, which would look like a fault in the caller's own input.
func (e *UnreadableError) Unwrap() error {
	return fault.New(laureltype.ErrUnavailable, "the stored rules of board %s cannot be read (%s); restore the board, or delete it",
		fault.Quote(e.Row.Key), e.cause)
}

// Decode makes a board from its row in the catalog. It fails with an [UnreadableError].
func (c *Catalog) Decode(row store.Row) (*Board, error) {
	b := &Board{Catalog: c, ID: row.Key, Row: row}
	if err := json.Unmarshal([]byte(row.Value), &b.Definition, json.RejectUnknownMembers(true)); err != nil {
		return nil, &UnreadableError{row, err.Error()}
	}
	if b.Definition.Format > layout.Version {
		return nil, &UnreadableError{row, "a newer Laurel has migrated them"}
	}
	if b.Definition.Generation == "" {
		return nil, &UnreadableError{row, "they name no generation"}
	}
	set, err := rules.Compile(b.Definition.Rules, b.Definition.Progress)
	if err != nil {
		return nil, &UnreadableError{row, err.Error()}
	}
	b.Planner = plan.For(set)
	if c.UseZone != nil {
		c.UseZone(set.Rules.Timezone)
	}
	b.partitions = Ref{b.ID, b.Definition.Generation, set.Rules.Shards}.Partitions()
	for _, partition := range b.partitions {
		b.Lanes = append(b.Lanes, &lane.Lane{
			Store: c.Store, Partition: partition, Counters: &c.Counters,
			Fence: b.Definition.Fence(), Sharing: sharingOf(set),
		})
	}
	return b, nil
}

func sharingOf(set *rules.Set) lane.Sharing {
	if set.Rules.Capacity > 0 {
		return lane.OneAtATime
	}
	if set.SharesRows() {
		return lane.SharedRows
	}
	return lane.SeparateRows
}

// Ref names the board.
func (b *Board) Ref() Ref { return Ref{b.ID, b.Definition.Generation, b.Shards()} }

// Info is the board as callers see it.
func (b *Board) Info() laureltype.BoardInfo {
	return laureltype.BoardInfo{ID: b.ID, Rules: rules.WithDefaults(b.Rules)}
}

// Shards implements [ranking.Source].
func (b *Board) Shards() int { return len(b.Lanes) }

// Partition returns where a shard is.
func (b *Board) Partition(shard int) store.Partition { return b.Lanes[shard].Partition }

// ShardOf returns the shard that holds all that the board knows of a member.
func (b *Board) ShardOf(member string) int { return layout.Shard(member, b.Shards()) }

// LaneOf returns the lane of a member's shard.
func (b *Board) LaneOf(member string) *lane.Lane { return b.Lanes[b.ShardOf(member)] }

// Reader returns what reads ranks and pages from one of the board's rankings.
func (b *Board) Reader(r rules.Ranking) ranking.Ranking {
	return ranking.Ranking{Source: b, Table: r.Table, Style: b.Style}
}

// Save replaces the board's definition, together with other edits of the catalog. It fails with [lane.ErrStale] if the
// definition, or a row that those edits guard, has changed. It does not change b: load the board again to go on.
func (b *Board) Save(ctx context.Context, next Definition, with ...store.Edit) error {
	with = append(with, store.Replace(layout.Boards, b.Row, next.Content()))
	saved, err := store.Apply(ctx, b.Catalog.Store, layout.Catalog, with...)
	if err == nil && !saved {
		return lane.ErrStale
	}
	return err
}

// UnlessGone counts work on a board as done if the board has been deleted.
func UnlessGone(err error) error {
	if errors.Is(err, laureltype.ErrBoardNotFound) {
		return nil
	}
	return err
}
