package record

import (
	"context"
	"errors"
	"time"
)

// The states of a lost row.
const (
	Waiting   = "waiting"   // it can be replayed
	Requested = "requested" // a server is about to replay it
	Changed   = "changed"   // its member has been written to since, so it is never replayed
	Manual    = "manual"    // it is a board's rules, or of a board that was lost whole
)

// replayPatience is how long a replay may make no progress.
const replayPatience = 30 * time.Second

var errNoServer = errors.New("no server is writing the record; the rows will be replayed once one runs with --record")

var errOlderSchema = errors.New("the record was written by an older Laurel; start a server with --record first")

// Lost is the rows that failovers took from a store, as an operator reaches them. It needs no store.
type Lost struct {
	db    *database
	board string // empty for all rows
}

// LostRow is a row of the view laurel_lost. Only an entry has a period, segment, member and score.
type LostRow struct {
	NoticedAt                      time.Time
	State, Board, Table            string
	Deletion                       bool
	Period, Segment, Member, Score string
}

const ofBoard = ` ($1 = '' OR board = $1) `

// OpenLost selects the lost rows of one board or, without one, all.
func OpenLost(ctx context.Context, at *Address, board string) (*Lost, error) {
	db, _, err := openExisting(ctx, at)
	if err != nil {
		return nil, err
	}
	if db.version < newestSchema {
		db.close(ctx)
		return nil, errOlderSchema
	}
	return &Lost{db, board}, nil
}

// Close releases the connection.
func (l *Lost) Close(ctx context.Context) { l.db.close(ctx) }

// Count returns the number of rows in each state.
func (l *Lost) Count(ctx context.Context) (map[string]int, error) {
	counts := map[string]int{}
	var state string
	var count int
	query := `SELECT state, count(*) FROM laurel_lost WHERE` + ofBoard + `GROUP BY state`
	return counts, l.db.eachRow(ctx, query, []any{l.board}, []any{&state, &count}, func() error {
		counts[state] = count
		return nil
	})
}

// List returns the first rows, entries before the rest.
func (l *Lost) List(ctx context.Context, limit int) (rows []LostRow, err error) {
	const query = `
		SELECT noticed_at, state, coalesce(board, ''), table_name, deletion,
			coalesce(period, ''), coalesce(segment, ''), coalesce(member, ''), coalesce(score::text, '')
		FROM laurel_lost l WHERE` + ofBoard + `ORDER BY l.member IS NULL, noticed_at, l.board, l.member, table_name LIMIT $2`
	var r LostRow
	into := []any{&r.NoticedAt, &r.State, &r.Board, &r.Table, &r.Deletion, &r.Period, &r.Segment, &r.Member, &r.Score}
	err = l.db.eachRow(ctx, query, []any{l.board, limit}, into, func() error {
		rows = append(rows, r)
		return nil
	})
	return rows, err
}

// Replay asks the server that writes the record to put the waiting rows back, and returns once it has been through
// them. Those that it put back are gone, and the others are [Changed].
func (l *Lost) Replay(ctx context.Context) error {
	if err := l.db.exec(ctx, `UPDATE laurel_lost_rows SET state = 'requested' WHERE state = 'waiting' AND`+ofBoard, l.board); err != nil {
		return err
	}
	left, progressed := 0, time.Now()
	for time.Since(progressed) < replayPatience {
		counts, err := l.Count(ctx)
		if err != nil || counts[Requested] == 0 {
			return err
		}
		if counts[Requested] != left {
			left, progressed = counts[Requested], time.Now()
		}
		if !pause(ctx, tick) {
			return ctx.Err()
		}
	}
	return errNoServer
}

// Discard deletes the rows for good, and returns how many there were.
func (l *Lost) Discard(ctx context.Context) (count int, err error) {
	const query = `WITH gone AS (DELETE FROM laurel_lost_rows WHERE` + ofBoard + `RETURNING id) SELECT count(*) FROM gone`
	err = l.db.scan(ctx, query, []any{l.board}, &count)
	return count, err
}
