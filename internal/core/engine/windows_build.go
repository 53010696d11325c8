package engine

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// partsPerStep bounds the rows that one step of a build can read, and so how long a submission waits behind it.
const partsPerStep = 4000

// buildFrame enters every member in a live frame. A member whom the scan misses has been written meanwhile, and that
// write has entered them. It fails with [lane.ErrStale] if another frame has become more urgent.
func (e *Engine) buildFrame(ctx context.Context, b *catalog.Board, frame *rules.Period) error {
	parts := frame.Frame.Parts
	sources := slices.DeleteFunc(slices.Clone(parts), func(p *rules.Period) bool { return b.Progress.Deleted.Has(p.Period) })
	if previous := frame.Frame.Previous; previous != nil {
		sources = []*rules.Period{previous, parts[len(parts)-1]}
	}
	enter := func(shard int, source rules.Ranking, members []string) error {
		for step := range slices.Chunk(members, partsPerStep/len(parts)) {
			if err := e.enterInFrame(ctx, b, shard, frame, source.Segment, step); err != nil {
				return err
			}
		}
		return nil
	}
	for _, source := range sources {
		if err := EachEntry(ctx, b, string(source.Tables), everyRanking, enter); err != nil {
			return err
		}
	}
	return nil
}

// enterInFrame is one step of a build. It takes the board as it now is, so that a period that closes, or a change of
// rules, does not send a long build back to its start.
func (e *Engine) enterInFrame(ctx context.Context, began *catalog.Board, shard int, frame *rules.Period, segment string, members []string) error {
	isOvertaken, err := writing(ctx, e, e.Catalog.Pin(began.Ref()), func(b *catalog.Board) (bool, error) {
		current := stillToBuild(b, frame)
		if current == nil {
			return true, nil
		}
		if err := loadRankings(ctx, b, shard, segment, current.Frame.Parts); err != nil {
			return false, err
		}
		return false, e.enterMembers(ctx, b, shard, b.Ranking(current, segment), members)
	})
	if isOvertaken {
		return lane.ErrStale
	}
	return err
}

// enterMembers gives some members their entries in a ranking of a frame.
func (e *Engine) enterMembers(ctx context.Context, b *catalog.Board, shard int, r rules.Ranking, members []string) error {
	frame := r.Period.Frame
	if frame.Previous != nil { // most entries then follow from three rows
		return e.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error { return w.EnterInFrame(r, member, frame.Parts) })
	}

	// A plan guards every row that it reads, so the parts that lack a member are ruled out first.
	entered, err := periodsWithEntries(ctx, b, shard, r.Segment, []*rules.Period{r.Period}, members)
	if err != nil {
		return err
	}
	members = slices.DeleteFunc(slices.Clone(members), func(member string) bool { return entered[member] != nil })
	if len(members) == 0 {
		return nil
	}
	parts, err := periodsWithEntries(ctx, b, shard, r.Segment, frame.Parts, members)
	if err != nil {
		return err
	}
	return e.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error { return w.EnterInFrame(r, member, parts[member]) })
}

// periodsWithEntries returns, by member, those of some periods in which they have an entry in a segment.
func periodsWithEntries(ctx context.Context, b *catalog.Board, shard int, segment string, periods []*rules.Period, members []string,
) (map[string][]*rules.Period, error) {
	keys := lists.Map(members, b.Codec.Key)
	queries := make([]store.Query, 0, len(periods)*len(keys)+1)
	for _, p := range periods {
		table := b.Ranking(p, segment).Table
		for _, key := range keys {
			queries = append(queries, store.Query{Op: store.Get, Table: table, Key: key})
		}
	}
	results, err := b.Read(ctx, shard, queries)
	if err != nil {
		return nil, err
	}
	found := map[string][]*rules.Period{}
	for i := range results {
		if period, member := periods[i/len(members)], members[i%len(members)]; results[i].Row.Exists() {
			found[member] = append(found[member], period)
		}
	}
	return found, nil
}

// stillToBuild returns a frame as a newer version of the board has it, or nil if its build should not go on: another
// is more urgent, or the frame whose members it has been going through may have been dropped.
func stillToBuild(b *catalog.Board, frame *rules.Period) *rules.Period {
	current, previous := b.FrameToBuild(b.Catalog.Now()), frame.Frame.Previous
	if current == nil || current.Tables != frame.Tables || previous != nil && b.LiveFrame(previous.Tables) == nil {
		return nil
	}
	return current
}

// loadRankings has the store load past rankings from disk now, outside the lane, so that no write waits for that.
func loadRankings(ctx context.Context, b *catalog.Board, shard int, segment string, periods []*rules.Period) error {
	_, err := b.Read(ctx, shard, lists.Map(periods, func(p *rules.Period) store.Query { return ranking.Size(b.Ranking(p, segment).Table) }))
	return err
}

// loadLeavingParts loads what submissions will read once the next frames are live.
func loadLeavingParts(ctx context.Context, b *catalog.Board, now time.Time) error {
	for _, frame := range b.Frames {
		if !frame.IsReady() || !b.IsShown(frame, now) {
			continue
		}
		for shard := range b.Shards() {
			if err := loadRankings(ctx, b, shard, "", frame.Frame.Parts); err != nil {
				return err
			}
		}
	}
	return nil
}
