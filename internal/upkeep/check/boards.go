package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/zones"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

func (c *checker) checkBoards(ctx context.Context) error {
	disagreements, err := zones.Compare(ctx, c.engine.Store, c.engine.Catalog.Now())
	if err != nil {
		return err
	}
	for board, err := range c.engine.Catalog.All(ctx) {
		if err != nil {
			return err
		}
		if board.Board == nil {
			continue // checkCatalog has reported it
		}
		if disagreement, found := disagreements[board.Board.Rules.Timezone]; found {
			c.warn("board %s: %s", fault.Quote(board.Board.ID), disagreement)
		}
		if err := c.checkBoard(ctx, board.Board); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkBoard(ctx context.Context, b *catalog.Board) error {
	c.warnOfGrowth(b)
	expected := layout.TablesIn(layout.InBoard)
	for _, kind := range b.Rules.Periods {
		if current, err := b.Kept(string(kind), b.Catalog.Now()); err == nil {
			expected = append(expected, current.Whole)
		}
	}
	before := len(c.findings)
	for shard := range b.Shards() {
		at := place{name: fmt.Sprintf("board %s, shard %d", fault.Quote(b.ID), shard), partition: b.Partition(shard), shards: b.Shards(), board: b}
		if err := c.checkFence(ctx, at); err != nil {
			return err
		}
		if err := c.checkPartition(ctx, at, expected); err != nil {
			return err
		}
	}
	if len(c.findings) > before {
		return nil // totals cannot be worked out from damaged rows
	}
	return c.verify(ctx, b.Ref())
}

// warnOfGrowth names the rule without which a board can grow for ever.
func (c *checker) warnOfGrowth(b *catalog.Board) {
	unbounded := slices.DeleteFunc(slices.Clone(b.Rules.Periods), func(kind laureltype.PeriodKind) bool {
		_, kept := b.Rules.Keep[kind]
		return kept || !slices.Contains(recurring, kind)
	})
	if len(unbounded) > 0 {
		c.warn("board %s has no keep for %s, so it grows for ever; set keep to delete old periods", fault.Quote(b.ID), fault.List(unbounded))
	}
}

var recurring = []laureltype.PeriodKind{laureltype.PeriodHour, laureltype.PeriodDay, laureltype.PeriodWeek, laureltype.PeriodMonth, laureltype.PeriodYear}

// checkFence reads in the order in which things come and go: a fence precedes the data, and outlives the board's row.
func (c *checker) checkFence(ctx context.Context, at place) error {
	s := c.engine.Store
	data, err := s.Tables(ctx, at.partition, store.Span{From: store.After(layout.Control.Name), To: layout.Bookkeeping, Limit: 2})
	data = slices.DeleteFunc(slices.Clone(data), func(t store.Table) bool { return t == layout.Statuses }) // a new board's global bans come first
	if err != nil || len(data) == 0 {
		return err
	}
	fence, err := store.ReadOne(ctx, s, at.partition, catalog.FenceQuery)
	if err != nil || fence.Row.Exists() {
		return err
	}
	if _, err := c.engine.Catalog.LoadRef(ctx, at.board.Ref()); err != nil {
		return catalog.UnlessGone(err)
	}
	c.damage("%s: it has data but no fence, so some of its keys have been evicted or deleted", at.name)
	return nil
}

// verify checks what the board has copied from other partitions, and has each of its features check its own rows.
func (c *checker) verify(ctx context.Context, ref catalog.Ref) error {
	var details []string
	seen := map[string]bool{} // a scan may repeat itself, and a change of rules starts it again
	note := func(detail string) {
		if !seen[detail] {
			seen[detail] = true
			details = append(details, detail)
		}
	}
	err := c.copies.Check(ctx, ref, c.repair, func(problem string) { note("board " + fault.Quote(ref.ID) + ": " + problem) })
	if err != nil {
		return err
	}
	_, err = catalog.With(ctx, c.engine.Catalog.Pin(ref), func(b *catalog.Board) (none struct{}, _ error) {
		if b.Definition.Clearing != nil {
			return none, nil // its tables are being dropped, one by one
		}
		return none, c.engine.Verify(ctx, b, c.repair, func(f plan.Fault) { note(describe(ref.ID, f)) })
	})
	if more := len(details) - maxRowFindings; more > 0 {
		details = append(details[:maxRowFindings], fmt.Sprintf("board %s: %d more entries disagree with their parts", fault.Quote(ref.ID), more))
	}
	for _, detail := range details {
		finding := laureltype.Finding{Damage: true, Detail: detail + "; run `laurel doctor --repair`"}
		if c.repair {
			finding = laureltype.Finding{Repaired: true, Detail: detail}
		}
		c.findings = append(c.findings, finding)
	}
	return catalog.UnlessGone(err)
}

func describe(board string, f plan.Fault) string {
	where := "board " + fault.Quote(board)
	if f.Period != nil {
		where += ", period " + fault.Quote(f.Period.ID)
	}
	if f.Segment != "" {
		where += ", segment " + fault.Quote(f.Segment)
	}
	return where + ": " + f.Problem
}
