package importer

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/sethvargo/go-retry"

	"github.com/laurelrank/laurel"
)

// The server's limits on one request.
const (
	maxRowsPerRequest = 1000
	maxBodyBytes      = 4 << 20
)

// Board is the part of [laurel.Board] that an import uses.
type Board interface {
	Info(context.Context) (laurel.BoardInfo, error)
	Put(context.Context, laurel.Rules) (info laurel.BoardInfo, created bool, err error)
	Clear(context.Context, laurel.Scope) error
	Imports(context.Context, laurel.Paging) (laurel.List[laurel.ImportInfo], error)
	SubmitImport(context.Context, laurel.ImportBatch) (laurel.ImportReceipt, error)
	PutMatch(ctx context.Context, id string, m laurel.Match) (laurel.MatchReceipt, error)
	Match(ctx context.Context, id string, v laurel.MatchView) (laurel.StoredMatch, error)
	AllMatches(context.Context, laurel.MatchQuery) iter.Seq2[laurel.StoredMatch, error]
	Lookup(ctx context.Context, members []string, v laurel.View) (laurel.Page, error)
	Periods(ctx context.Context, kind laurel.PeriodKind, segment string, paging laurel.Paging) (laurel.List[laurel.Period], error)
	Entries(context.Context, laurel.PageQuery) (laurel.Page, error)
	Segments(ctx context.Context, period string, paging laurel.Paging) (laurel.List[laurel.SegmentTotal], error)
	AllBans(context.Context) iter.Seq2[string, error]
}

// Member is the part of [laurel.Member] that an import uses.
type Member interface {
	Profile(context.Context) (laurel.Profile, error)
	SetProfile(context.Context, laurel.Profile) error
}

// Server hands out boards and members.
type Server struct {
	board  func(id string) Board
	member func(id string) Member
	bans   func(context.Context) iter.Seq2[string, error] // from every board
}

// On returns the Server for a [laurel.DB], or for a client that has its methods.
func On[B Board, M Member](db interface {
	Board(id string) B
	Member(id string) M
	AllBans(context.Context) iter.Seq2[string, error]
},
) Server {
	return Server{
		board:  func(id string) Board { return db.Board(id) },
		member: func(id string) Member { return db.Member(id) },
		bans:   db.AllBans,
	}
}

// Progress is told how many rows a stage has done. total is -1 while it is unknown.
type Progress func(stage string, done, total int)

// persist rides out about half a minute without the server or its store. call must be safe to repeat.
func persist[T any](ctx context.Context, call func() (T, error)) (T, error) {
	backoff := retry.WithMaxRetries(12, retry.WithCappedDuration(5*time.Second, retry.NewExponential(50*time.Millisecond)))
	return retry.DoValue(ctx, backoff, func(context.Context) (T, error) {
		result, err := call()
		if errors.Is(err, laurel.ErrUnavailable) {
			return result, retry.RetryableError(err)
		}
		return result, err
	})
}

func count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
