package importer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spill"
)

const (
	firstRanks  = 10
	rowsPerHeat = 100_000
)

// trial ranks a source's rows in a database of its own, so that a dry run follows the real rules. To bound its
// memory, members are dealt into heats that are ranked one at a time, and the best of each meet in a final.
type trial struct {
	rules laurel.Rules
	heats uint64
	clock time.Time // rows without a time get ascending ones, so that ties between heats keep the source's order
	rows  int       // from the source
	total int       // with the seeds
	dealt spill.Sorter
}

func newTrial(rules laurel.Rules, rows, heatRows int) *trial {
	return &trial{rules: rules, heats: uint64(rows/heatRows + 1), clock: time.Now()}
}

// seed gives a member the entry that they have on the board. Seeding one twice does no harm.
func (t *trial) seed(s laurel.Submission) error {
	s.ID = "seed"
	if t.rules.Counter {
		s.Operator = laurel.OperatorLatest // an entry is a total, and no reading
	}
	return t.deal(s, 0)
}

func (t *trial) add(s laurel.Submission) error {
	t.rows++
	if s.At.IsZero() {
		s.At = t.clock.Add(time.Duration(t.rows) * time.Microsecond)
	}
	s.ID, s.Period, s.Segments = "", "", nil
	return t.deal(s, t.rows)
}

func (t *trial) deal(s laurel.Submission, turn int) error {
	content, err := json.Marshal(s)
	if err != nil {
		return err
	}
	t.total++
	return t.dealt.Add(fmt.Sprintf("%08x%08x", xxhash.Sum64String(s.Member)%t.heats, turn), string(content))
}

// finalRules are the rules that order entries. heatRules add those that make a member's rows into an entry.
func (t *trial) finalRules() laurel.Rules {
	r := t.rules
	return laurel.Rules{Order: r.Order, Type: r.Type, Decimals: r.Decimals, Format: r.Format, Tiebreaks: r.Tiebreaks, Ties: r.Ties, Ranks: r.Ranks}
}

func (t *trial) heatRules() laurel.Rules {
	rules := t.finalRules()
	rules.Operator, rules.HalfLife, rules.Counter = t.rules.Operator, t.rules.HalfLife, t.rules.Counter
	return rules
}

// ranks returns the first entries.
func (t *trial) ranks(ctx context.Context, progress Progress) ([]laurel.Entry, error) {
	return inScratchDB(ctx, func(db *laurel.DB) ([]laurel.Entry, error) { return t.rankIn(ctx, db, progress) })
}

// inScratchDB ranks in a database that lasts as long as the call.
func inScratchDB(ctx context.Context, rank func(*laurel.DB) ([]laurel.Entry, error)) (_ []laurel.Entry, err error) {
	folder, err := os.MkdirTemp("", "laurel-*")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	db, err := laurel.Open(ctx, folder, &laurel.Options{SyncEverySecond: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return rank(db)
}

func (t *trial) rankIn(ctx context.Context, db *laurel.DB, progress Progress) ([]laurel.Entry, error) {
	final := heat{board: db.Board("final"), rules: t.finalRules()}
	current, name, done := heat{board: db.Board("heat"), rules: t.heatRules()}, "", 0
	for pair, err := range t.dealt.Sorted() {
		if err != nil {
			return nil, err
		}
		if next := pair.Key[:8]; next != name {
			if err := current.promote(ctx, &final); err != nil {
				return nil, err
			}
			name = next
		}
		var s laurel.Submission
		if err := json.Unmarshal([]byte(pair.Value), &s); err != nil {
			return nil, err
		}
		if err := current.add(ctx, s); err != nil {
			return nil, err
		}
		done++
		progress("Ranking", done, t.total)
	}
	if err := current.promote(ctx, &final); err != nil {
		return nil, err
	}
	return final.finish(ctx)
}

// heat is a board that exists from its first batch until it is finished.
type heat struct {
	board laurel.Board
	rules laurel.Rules
	made  bool
	batch []laurel.Submission
}

func (h *heat) add(ctx context.Context, s laurel.Submission) error {
	if h.batch = append(h.batch, s); len(h.batch) < maxRowsPerRequest {
		return nil
	}
	return h.flush(ctx)
}

func (h *heat) flush(ctx context.Context) error {
	if len(h.batch) == 0 {
		return nil
	}
	if !h.made {
		if _, _, err := h.board.Put(ctx, h.rules); err != nil {
			return err
		}
		h.made = true
	}
	_, err := h.board.SubmitBatch(ctx, h.batch) // a total that overflows is left out, as the real board would
	h.batch = h.batch[:0]
	return err
}

func (h *heat) finish(ctx context.Context) ([]laurel.Entry, error) {
	if err := h.flush(ctx); err != nil || !h.made {
		return []laurel.Entry{}, err
	}
	page, err := h.board.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: "all"}, Limit: firstRanks})
	if err != nil {
		return nil, err
	}
	h.made = false
	return page.Entries, h.board.Delete(ctx)
}

func (h *heat) promote(ctx context.Context, final *heat) error {
	best, err := h.finish(ctx)
	for _, e := range best {
		err = errors.Join(err, final.add(ctx, laurel.Submission{Member: e.Member, Score: e.Score, Tiebreaks: e.Tiebreaks, At: e.At, Data: e.Data}))
	}
	return err
}
