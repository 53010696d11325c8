package laurel

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// rulesLife is how long a board's rules are used without looking at the catalog. Reads and writes check the fence
// anyway; this bounds what is decided without either, such as who has access.
const rulesLife = 500 * time.Millisecond

// boardRecord is a board's row in the catalog.
type boardRecord struct {
	Generation string `json:"generation"`
	Version    int64  `json:"version"` // rises with each change that writers must know of; fences follow it
	Rules      Rules  `json:"rules"`

	Closed    watermark `json:"closed,omitzero"`
	Announced watermark `json:"announced,omitzero"`
	Deleted   watermark `json:"deleted,omitzero"`
}

func (r boardRecord) content() store.Content {
	value, _ := json.Marshal(r, json.Deterministic(true)) // checked rules always encode
	return listed(string(value))
}

func (r boardRecord) fence() string { return strconv.FormatInt(r.Version, 10) }

// newBoard makes a board from its row in the catalog.
func (db *DB) newBoard(row store.Row) (*board, error) {
	b := &board{db: db, id: row.Key, row: row}
	err := json.Unmarshal([]byte(row.Value), &b.record, json.RejectUnknownMembers(true))
	if err == nil {
		b.ruleset, err = compile(b.record.Rules)
	}
	if err != nil {
		// Not wrapped: it must not pass for a fault in the caller's input.
		return nil, fmt.Errorf("the stored rules of board %s cannot be read: %s", quoted(row.Key), err.Error())
	}
	b.closed, b.deleted = b.record.Closed, b.record.Deleted
	for shard := range b.rules.Shards {
		b.lanes = append(b.lanes, &lane.Lane{
			Store: db.store, Partition: layout.Board(b.id, b.record.Generation, shard), Counters: &db.counters,
			Fence: b.record.fence(), Serial: b.rules.Capacity > 0,
		})
	}
	return b, nil
}

// boardCache holds the boards that this process has used.
type boardCache struct {
	mu   sync.RWMutex
	byID map[string]cachedBoard
}

type cachedBoard struct {
	*board
	asked time.Time // when the read that found it began
}

func (c *boardCache) get(id string) cachedBoard {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.byID[id]
}

// put keeps the first of equal boards, so that all writers share its lanes, and never goes back to an older read.
func (c *boardCache) put(id string, found cachedBoard) *board {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.byID[id]
	if known.board != nil && found.board != nil && known.row == found.row {
		found.board = known.board
	}
	switch {
	case known.asked.After(found.asked):
	case found.board == nil:
		delete(c.byID, id)
	case c.byID == nil:
		c.byID = map[string]cachedBoard{id: found}
	default:
		c.byID[id] = found
	}
	return found.board
}

// cachedBoard returns a board as it was at most rulesLife ago.
func (db *DB) cachedBoard(ctx context.Context, id string) (*board, error) {
	if known := db.boards.get(id); known.board != nil && time.Since(known.asked) < rulesLife {
		return known.board, nil
	}
	return db.loadBoard(ctx, id)
}

// loadBoard returns a board as it is now.
func (db *DB) loadBoard(ctx context.Context, id string) (*board, error) {
	if err := checkBoardID(id); err != nil {
		return nil, err
	}
	found := cachedBoard{db.boards.get(id).board, time.Now()}
	row, err := store.GetRow(ctx, db.store, layout.Catalog, layout.Boards, id)
	if err != nil {
		return nil, err
	}
	if row.State == store.Absent {
		db.boards.put(id, cachedBoard{asked: found.asked})
		return nil, errNoBoard(id)
	}
	if found.board == nil || found.row != row {
		if found.board, err = db.newBoard(row); err != nil {
			return nil, err
		}
	}
	return db.boards.put(id, found), nil
}

func errNoBoard(id string) error {
	return refusal(ErrBoardNotFound, "there is no board %s; create it first", quoted(id))
}

// readBoards reads up to limit boards, in order of id, from the given one on.
func (db *DB) readBoards(ctx context.Context, from string, limit int) ([]*board, error) {
	query := store.Query{Op: store.Range, Table: layout.Boards, Span: store.Span{From: from, Limit: limit}}
	result, err := store.ReadOne(ctx, db.store, layout.Catalog, query)
	if err != nil {
		return nil, err
	}
	boards := make([]*board, len(result.Rows))
	for i, row := range result.Rows {
		if boards[i], err = db.newBoard(row); err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// allBoards yields every board. An error ends the sequence.
func (db *DB) allBoards(ctx context.Context) iter.Seq2[*board, error] {
	return func(yield func(*board, error) bool) {
		for from := ""; ; {
			boards, err := db.readBoards(ctx, from, defaultListLimit)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, b := range boards {
				if !yield(b, nil) {
					return
				}
				from = store.After(b.id)
			}
			if len(boards) < defaultListLimit {
				return
			}
		}
	}
}

// save replaces the board's record if nobody has changed it, and then always fails with [lane.ErrStale]: either way,
// b is out of date.
func (b *board) save(ctx context.Context, record boardRecord, with ...store.Edit) error {
	if _, err := store.Apply(ctx, b.db.store, layout.Catalog, append(with, store.Replace(layout.Boards, b.row, record.content()))...); err != nil {
		return err
	}
	return lane.ErrStale
}
