package laurel

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

const (
	announcedEntries = 100

	// handOverDelay is how long a process that cannot deliver leaves an announcement to others.
	handOverDelay = 10 * time.Second

	// maxDeliveries leaves room for the other jobs while a webhook hangs.
	maxDeliveries = jobs.MaxRunning * 3 / 4
)

// announcement is a row of the outbox.
type announcement struct {
	ID        string    `json:"id"`
	Time      time.Time `json:"time"`
	Standings Page      `json:"standings"`
}

// announce freezes the standings of a period that no write can reach any more. It does nothing if there are none.
func (b *board) announce(ctx context.Context, p *period, now time.Time) error {
	erasures, err := store.GetRow(ctx, b.db.store, layout.Catalog, layout.Meta, layout.ErasuresKey)
	if err != nil {
		return err
	}
	r := b.readerOf(p, View{}, now)
	top, err := r.ranking.Page(ctx, view.Selection{Span: store.Span{Limit: announcedEntries}})
	if err != nil || top.Total == 0 {
		return err
	}
	event := announcement{ID: "evt_" + hex.EncodeToString([]byte(layout.Digest(b.id, b.record.Generation, p.ID))), Time: now.UTC()}
	if event.Standings, err = r.page(ctx, top); err != nil {
		return err
	}
	value, err := json.Marshal(event, json.Deterministic(true))
	if err != nil {
		return err
	}
	record := b.record
	record.Announced = record.Announced.with(p.Period)
	return b.save(ctx, record, store.Expect(layout.Meta, erasures),
		store.Put(layout.Outbox, event.ID, string(value)), jobs.Schedule(jobs.Job{Kind: deliverJob, Name: event.ID}, now))
}

func (db *DB) deliver(ctx context.Context, id string) (again time.Time, err error) {
	if db.options.OnPeriodClosed == nil {
		return db.now().Add(handOverDelay), nil
	}
	defer db.deliveries.Add(-1)
	if db.deliveries.Add(1) > maxDeliveries {
		return db.now().Add(time.Second), nil
	}
	for {
		found, err := store.ReadOne(ctx, db.store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Outbox, Span: store.Prefixed(id, 1)})
		if err != nil || len(found.Rows) == 0 {
			return again, err
		}
		event, err := decodeAnnouncement(found.Rows[0])
		if err != nil {
			return again, err
		}
		if err := db.options.OnPeriodClosed(ctx, PeriodClosed(event)); err != nil {
			return again, fmt.Errorf("announcing period %s of board %s: %w", event.Standings.Period.ID, event.Standings.Board, err)
		}
		if _, err := store.Apply(ctx, db.store, layout.Catalog, store.Delete(layout.Outbox, found.Rows[0].Key)); err != nil {
			return again, err
		}
	}
}

// redactOutbox takes a member out of the announcements that are still to be delivered. The others keep their ranks.
func (db *DB) redactOutbox(ctx context.Context, member string) error {
	const page = 20 // of up to a quarter of a megabyte each
	for span := (store.Span{Limit: page}); ; {
		found, err := store.ReadOne(ctx, db.store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Outbox, Span: span})
		if err != nil || len(found.Rows) == 0 {
			return err
		}
		for _, row := range found.Rows {
			redacted, err := db.redact(ctx, row, member)
			if err != nil {
				return err
			}
			if span.From = store.After(row.Key); !redacted {
				break // another erasure was first, and its row follows this key
			}
		}
	}
}

// redact moves an announcement to a longer key rather than overwriting it: only deleted rows are scrubbed from files.
func (db *DB) redact(ctx context.Context, row store.Row, member string) (bool, error) {
	event, err := decodeAnnouncement(row)
	if err != nil {
		return false, err
	}
	i := slices.IndexFunc(event.Standings.Entries, func(e Entry) bool { return e.Member == member })
	if i < 0 {
		return true, nil
	}
	event.Standings.Entries = slices.Delete(event.Standings.Entries, i, i+1)
	value, err := json.Marshal(event, json.Deterministic(true))
	if err != nil {
		return false, err
	}
	return store.Apply(ctx, db.store, layout.Catalog, store.Replace(layout.Outbox, row, store.Content{}), store.Put(layout.Outbox, row.Key+"+", string(value)))
}

func decodeAnnouncement(row store.Row) (event announcement, err error) {
	if err := json.Unmarshal([]byte(row.Value), &event); err != nil {
		return event, fmt.Errorf("announcement %s is damaged: %s", quoted(row.Key), err.Error())
	}
	return event, nil
}
