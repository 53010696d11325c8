package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/store"
)

// ledger compares a table that has a row for each member of each match, the index or a period's steps, with what the
// matches give. It keeps one digest for each member, so its memory does not grow with the matches.
type ledger struct {
	recount *recount
	table   store.Table
	matches store.Span
	begin   func() entering // starts a pass over those matches

	expected map[owner]match.Digest
	wrong    map[owner]bool
	busy     map[owner]bool // they have a row that is newer than the recount
}

// entering hands enter the rows that the next match should have. Those of the index hold no step.
type entering func(m *match.Match, enter func(key string, step *match.Step))

// owner is whose rows are judged together.
type owner struct{ member, segment string }

func ownerOf(key string) owner {
	member, rest := layout.SplitPair(key)
	segment, _ := layout.SplitPair(rest)
	return owner{member, segment}
}

func addTo(digests map[owner]match.Digest, key string, step *match.Step) {
	who := ownerOf(key)
	digest := digests[who]
	digest.Add(key, cmp.Or(step, &match.Step{}))
	digests[who] = digest
}

// pass plays the matches, and calls done after each page of them.
func (l *ledger) pass(ctx context.Context, enter func(string, *match.Step), done func() error) error {
	next := l.begin()
	for matches, err := range matchPages(ctx, l.recount.board, l.matches) {
		if err != nil {
			return err
		}
		for _, m := range matches {
			if !l.recount.passesOver(m.Serial) {
				next(m, enter)
			}
		}
		if err := done(); err != nil {
			return err
		}
	}
	return nil
}

// expect works out what the table should hold.
func (l *ledger) expect(ctx context.Context) error {
	l.expected = map[owner]match.Digest{}
	return l.pass(ctx, func(key string, step *match.Step) { addTo(l.expected, key, step) }, ctx.Err)
}

// compare reads the table, and finds whose rows are wrong.
func (l *ledger) compare(ctx context.Context) error {
	stored := map[owner]match.Digest{}
	l.wrong, l.busy = map[owner]bool{}, map[owner]bool{}
	err := l.eachRow(ctx, func(row store.Row) {
		var step match.Step
		if l.table != layout.MatchIndex {
			step, _ = match.DecodeStep(row) // a damaged one is zero, and so differs
		}
		if name, _ := layout.ParseStepKey(row.Key); l.recount.passesOver(name.Serial) {
			l.busy[ownerOf(row.Key)] = true
		} else {
			addTo(stored, row.Key, &step)
		}
	})
	for _, digests := range []map[owner]match.Digest{l.expected, stored} {
		for who := range digests {
			if !stored[who].IsCloseTo(l.expected[who]) {
				l.wrong[who] = true
			}
		}
	}
	return err
}

func (l *ledger) eachRow(ctx context.Context, visit func(store.Row)) error {
	b := l.recount.board
	for rows, err := range store.RangePages(ctx, b.Catalog.Store, b.Partition(0), l.table, store.Span{Limit: rowsPerStep}) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(row)
		}
	}
	return nil
}

func (l *ledger) wrongOwners() []owner {
	return slices.SortedFunc(maps.Keys(l.wrong), func(a, b owner) int {
		return cmp.Or(cmp.Compare(a.segment, b.segment), cmp.Compare(a.member, b.member))
	})
}

// mend, in a repair, writes the rows of those who were wrong afresh, and deletes any others of theirs. It never deletes
// a row that is right, even for a moment, since another run of the task may end it meanwhile.
func (l *ledger) mend(ctx context.Context) error {
	t := l.recount.repair
	if t == nil || len(l.wrong) == 0 {
		return nil
	}
	strays := map[string]bool{}
	err := l.eachRow(ctx, func(row store.Row) {
		if l.wrong[ownerOf(row.Key)] {
			strays[row.Key] = true
		}
	})
	if err != nil {
		return err
	}

	var edits []store.Edit
	flush := func() error {
		defer func() { edits = nil }()
		return t.write(ctx, edits)
	}
	rewrite := func(key string, step *match.Step) {
		if !l.wrong[ownerOf(key)] {
			return
		}
		delete(strays, key)
		content := store.Listing("")
		if step != nil {
			content = step.Content()
		}
		edits = append(edits, store.Set(l.table, key, content))
	}
	if err := l.pass(ctx, rewrite, flush); err != nil {
		return err
	}
	for key := range strays {
		edits = append(edits, store.Delete(l.table, key))
	}
	return flush()
}
