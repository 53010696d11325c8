package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

// scanStep is about how many members or keys one command reads, which bounds how long it holds Redis.
const scanStep = 1000

// FromRedis sets the scores of a plain sorted set on the board, or of each set whose key fits a pattern. It only reads
// from Redis.
func (im *Import) FromRedis(ctx context.Context, redis rueidis.Client, key string) (ImportReport, error) {
	return im.reported(ctx, func() error {
		pattern, err := parseKeyPattern(key)
		if err != nil {
			return err
		}
		if err := im.fitToPattern(pattern); err != nil {
			return err
		}
		keys, err := pattern.find(ctx, redis, im.warn)
		if err != nil {
			return err
		}
		from := &sortedSets{im: im, redis: redis, ctx: ctx, run: laurel.ImportInfo{Mode: laurel.ImportSegments}}
		if im.Again {
			from.run.Again = newRunName()
		}
		members := 0
		for _, key := range keys {
			set, err := im.placeSet(ctx, key)
			if err != nil {
				return fmt.Errorf("the key %s: %w", tabular.Quote(key.name), err)
			}
			from.sets, members = append(from.sets, set), members+key.size
		}
		im.report.note = from.describe()
		return im.run(ctx, from, members)
	})
}

// fitToPattern gives a missing board the rules that list members as Redis does, and checks that any other has the
// rankings which the keys name.
func (im *Import) fitToPattern(pattern keyPattern) error {
	board := &im.board
	switch {
	case pattern.kind != "" && im.Period != "":
		return fmt.Errorf("--redis-key has {%s}, which names each key's period; leave out --period", pattern.kind)
	case len(pattern.segments) > 0 && im.Replace:
		return errors.New("--replace cannot go with keys of segments, since it would empty the whole board too")
	}
	for _, name := range pattern.segments {
		switch {
		case slices.Contains(board.Segments, name):
		case board.Missing:
			board.Segments = append(board.Segments, name)
		default:
			return fmt.Errorf("--redis-key: %w", sheet.Lacks("segment", name, board.Segments))
		}
	}
	if !board.Missing {
		return nil
	}

	board.Type, board.Ties = laurel.TypeFloat, laurel.TiesMemberDesc
	board.Operator, board.Order = cmp.Or(board.Operator, laurel.OperatorBest), cmp.Or(board.Order, laurel.OrderDesc)
	if board.Order == laurel.OrderAsc {
		board.Ties = laurel.TiesMember
	}
	if pattern.kind != "" {
		board.Periods = []laurel.PeriodKind{pattern.kind}
	}
	if im.Fill && len(board.Periods) > 0 && board.Periods[0] != laurel.PeriodAll {
		board.Periods = append(board.Periods, laurel.PeriodAll)
	}
	if err := board.compile(); err != nil {
		return fmt.Errorf("there is no board %q, and none can be made to fit: %w", im.Board, err)
	}
	return nil
}

// sortedSet is a key, and the submissions that each of its scores becomes.
type sortedSet struct {
	key     string
	ranking string // in words; "" if the key is the whole board
	own     laurel.Submission
	fills   []laurel.Submission
}

func (im *Import) placeSet(ctx context.Context, key redisKey) (sortedSet, error) {
	board := &im.board
	set := sortedSet{key: key.name, own: laurel.Submission{Operator: laurel.OperatorLatest, Segments: laurel.Segments{}}}
	var segments []string
	for _, given := range []laurel.Segments{im.Segments, key.segments} {
		for _, name := range slices.Sorted(maps.Keys(given)) {
			set.own.Segments[name] = append(set.own.Segments[name], given[name]...)
			segments = append(segments, name+":"+strings.Join(given[name], ","))
		}
	}

	id := cmp.Or(key.period, im.Period)
	if id == "" {
		if len(segments) == 0 && (board.Operator != laurel.OperatorSum || len(board.Periods) == 1) {
			return set, nil // it counts in the current period of each kind
		}
		// A key that names no period is a lifetime's, if the board has one, and must not become today's too.
		id = board.periodOf(ctx, board.mainKind(), time.Time{})
	}
	period, err := board.set.Named(id, time.Now())
	if err != nil {
		return set, err
	}
	set.ranking = strings.TrimSpace(strings.Join(segments, " and ") + " in the period " + period.ID)
	if len(segments) == 0 {
		set.ranking = "the period " + period.ID
	}

	set.own.Period = period.ID
	if board.Rollup && period.Kind == calendar.Day { // which takes a day's scores by their time
		set.own.Period, set.own.At = "", startOf(period.Period)
	}
	if im.Fill {
		set.fills = board.fillsOf(set, period.Period)
	}
	return set, nil
}

// fillsOf returns what a key's score also counts in: the whole board, and each longer period that holds its own. Each
// has an id for the two rankings, by which the board knows what it has counted of the score.
func (b *board) fillsOf(set sortedSet, period calendar.Period) (fills []laurel.Submission) {
	add := func(id string, segments laurel.Segments) {
		fill := laurel.Submission{Period: id, Segments: segments, At: startOf(period)}
		fill.ID = fmt.Sprintf("fill-%016x", xxhash.Sum64String(set.ranking+" to "+id))
		fills = append(fills, fill)
	}
	if len(set.own.Segments) > 0 && b.TotalOf == "" { // with it, the whole board follows by itself
		add(set.own.Period, nil)
	}
	if b.Rollup || period.Kind == calendar.All { // with it, so do the longer periods
		return fills
	}
	for _, kind := range b.set.Kinds {
		longer, found := b.set.Calendar.At(kind, period.Start, nil)
		if found && (kind == calendar.All || kind > period.Kind) {
			add(longer.ID, set.own.Segments)
		}
	}
	return fills
}

// startOf is the time given to a period's scores, so that a later day's are the later. It is zero for all time.
func startOf(period calendar.Period) time.Time {
	if now := time.Now(); period.Start.After(now) { // the old board's day may have begun before this one's
		return now
	}
	return period.Start
}

// sortedSets is the source for keys in Redis. Setting a score twice is harmless, so the board remembers only the fills.
type sortedSets struct {
	im      *Import
	ctx     context.Context
	redis   rueidis.Client
	sets    []sortedSet
	run     laurel.ImportInfo
	failure error
}

// describe says which rankings are set, if that is not the whole board.
func (z *sortedSets) describe() string {
	rankings := z.sets[0].ranking
	switch {
	case rankings == "":
		return ""
	case len(z.sets) > 1:
		rankings = fmt.Sprintf("the rankings of %s, from %s to %s", count(len(z.sets), "key"), rankings, z.sets[len(z.sets)-1].ranking)
	}
	if z.im.Fill {
		return fmt.Sprintf("The scores set %s, and count once in the whole board and the longer periods.", rankings)
	}
	return fmt.Sprintf("The scores set only %s, and no other ranking; --fill also counts them in the whole board and the longer periods.", rankings)
}

func (z *sortedSets) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		for _, set := range z.sets {
			scanner := rueidis.NewScanner(func(cursor uint64) (rueidis.ScanEntry, error) {
				return z.redis.Do(z.ctx, z.redis.B().Zscan().Key(set.key).Cursor(cursor).Count(scanStep).Build()).AsScanEntry()
			})
			for member, score := range scanner.Iter2() {
				if !yield(z.record(set, member, score)) {
					return
				}
			}
			if z.failure = scanner.Err(); z.failure != nil {
				return
			}
		}
	}
}

func (z *sortedSets) record(set sortedSet, member, text string) record {
	r := record{Row: sheet.Row{Submission: set.own}, key: set.key, fills: slices.Clone(set.fills)}
	s, board := &r.Submission, &z.im.board
	s.Member = member
	// Redis prints 0.1 as 0.10000000000000001, which a decimal column would refuse.
	switch score, err := strconv.ParseFloat(text, 64); {
	case err != nil || math.IsInf(score, 0):
		r.Fault = z.blame(r, fmt.Errorf("the score %s is not a finite number", tabular.Quote(text)))
	case score == math.Trunc(score) && math.Abs(score) < math.MaxInt64:
		s.Score = laurel.Int(int64(score))
	case z.im.Round && board.Type != laurel.TypeFloat:
		s.Score = laurel.Text(spelling.Round(laurel.Float(score).String(), board.Decimals))
	default:
		s.Score = laurel.Float(score)
	}
	for i := range r.fills {
		r.fills[i].Member, r.fills[i].Score = member, s.Score
	}
	return r
}

func (z *sortedSets) err() error { return readingRedis(z.failure) }

func readingRedis(err error) error {
	if err != nil {
		return fmt.Errorf("reading from Redis: %w", err)
	}
	return nil
}

func (z *sortedSets) blame(r record, refusal error) error {
	return fmt.Errorf("%s: %w", r.where(), refusal)
}

// A sorted set's members are ids that a program wrote, and its scores are numbers, so there is nothing to doubt.
func (z *sortedSets) review(record)                  {}
func (z *sortedSets) conclude(context.Context) error { return nil }

func (z *sortedSets) runOf(*record) *laurel.ImportInfo { return &z.run }

// finish tells the board that the import is over, so that the audit lists the next one by itself.
func (z *sortedSets) finish(int) []laurel.ImportInfo {
	ended := z.run
	ended.State = laurel.ImportComplete
	return []laurel.ImportInfo{ended}
}
