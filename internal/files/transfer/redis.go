package transfer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// scanStep is about how many members one command reads, which bounds how long it holds Redis.
const scanStep = 1000

// FromRedis sets the scores of a plain sorted set on the board. It only reads from Redis.
func (im *Import) FromRedis(ctx context.Context, redis rueidis.Client, key string) (ImportReport, error) {
	return im.reported(func() error { return im.fromRedis(ctx, redis, key) })
}

func (im *Import) fromRedis(ctx context.Context, redis rueidis.Client, key string) error {
	board, err := im.findBoard(ctx)
	if err != nil {
		return err
	}
	if board.missing {
		board.Type, board.Ties = laurel.TypeFloat, laurel.TiesMemberDesc
		board.Operator, board.Order = cmp.Or(board.Operator, laurel.OperatorBest), laurel.OrderDesc
	}
	switch kind, err := redis.Do(ctx, redis.B().Type().Key(key).Build()).ToString(); {
	case err != nil:
		return fmt.Errorf("reading from Redis: %w", err)
	case kind == "none":
		return fmt.Errorf("there is no key %s in Redis; check --redis-key, and the database number in the URL", tabular.Quote(key))
	case kind != "zset":
		return fmt.Errorf("the key %s holds a %s, not a sorted set", tabular.Quote(key), kind)
	}
	size, err := redis.Do(ctx, redis.B().Zcard().Key(key).Build()).AsInt64()
	if err != nil {
		return fmt.Errorf("reading from Redis: %w", err)
	}
	scan := func(cursor uint64) (rueidis.ScanEntry, error) {
		return redis.Do(ctx, redis.B().Zscan().Key(key).Cursor(cursor).Count(scanStep).Build()).AsScanEntry()
	}
	from := &sortedSet{scanner: rueidis.NewScanner(scan), places: -1}
	if im.Round && board.Type != laurel.TypeFloat {
		from.places = board.Decimals
	}
	return im.run(ctx, from, board, int(size))
}

type sortedSet struct {
	scanner *rueidis.Scanner
	places  int // to round to, or -1
}

func (z *sortedSet) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		for member, text := range z.scanner.Iter2() {
			r := record{submission: laurel.Submission{Member: member, Operator: laurel.OperatorLatest}}
			// Redis prints 0.1 as 0.10000000000000001, which a decimal column would refuse.
			switch score, err := strconv.ParseFloat(text, 64); {
			case err != nil || math.IsInf(score, 0):
				r.fault = z.blame(r, fmt.Errorf("the score %s is not a finite number", tabular.Quote(text)))
			case score == math.Trunc(score) && math.Abs(score) < math.MaxInt64:
				r.submission.Score = laurel.Int(int64(score))
			case z.places >= 0:
				r.submission.Score = laurel.Text(spelling.Round(laurel.Float(score).String(), z.places))
			default:
				r.submission.Score = laurel.Float(score)
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (z *sortedSet) err() error {
	if err := z.scanner.Err(); err != nil {
		return fmt.Errorf("reading from Redis: %w", err)
	}
	return nil
}

func (z *sortedSet) blame(r record, refusal error) error {
	return fmt.Errorf("%s: %w", r.where(), refusal)
}

// id is none: setting a score twice is harmless, and a score that went back to an earlier value must be set again.
func (z *sortedSet) id(record, []byte) string { return "" }

// A sorted set's members are distinct and its scores are numbers, so there is nothing to doubt.
func (z *sortedSet) review(record)   {}
func (z *sortedSet) warnAll(*Import) {}
