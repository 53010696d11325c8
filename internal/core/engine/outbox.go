package engine

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

const announcedEntries = 100

// Announcement is a row of the outbox: the frozen standings of a closed period, or else the summary of its finals.
type Announcement struct {
	ID        string                 `json:"id"`
	Time      time.Time              `json:"time"`
	Standings laureltype.Page        `json:"standings,omitzero"`
	Tiers     []laureltype.TierCount `json:"tiers,omitzero"`
	Finals    *laureltype.Finals     `json:"finals,omitzero"`
}

// DecodeAnnouncement reads a row of the outbox.
func DecodeAnnouncement(row store.Row) (event Announcement, err error) {
	if err := json.Unmarshal([]byte(row.Value), &event); err != nil {
		return event, fmt.Errorf("announcement %s is damaged: %s", fault.Quote(row.Key), err.Error())
	}
	return event, nil
}

// announceClosed freezes the standings of closed periods. A process without OnPeriodClosed leaves that to one with it.
func (e *Engine) announceClosed(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error) {
	if e.options.OnPeriodClosed == nil || b.Progress.Closed.IsEmpty() {
		return false, nil
	}
	for _, kind := range b.Kinds {
		due, err := periodsBeyond(ctx, b, kind, b.Progress.Announced)
		if err != nil {
			return false, err
		}
		for _, p := range due {
			if !b.Progress.Closed.Has(p.Period) {
				continue
			}
			if saved, err := e.announce(ctx, b, p, now); err != nil || saved {
				return saved, err
			}
		}
	}
	return false, nil
}

// announce freezes the standings of a period that takes no more scores. It does nothing if there are none.
func (e *Engine) announce(ctx context.Context, b *catalog.Board, p *rules.Period, now time.Time) (saved bool, _ error) {
	erasures, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.Meta, layout.ErasuresKey)
	if err != nil {
		return false, err
	}
	reader := e.Views.ReaderIn(b, p, laureltype.View{}, now)
	top, err := reader.Rows.Page(ctx, ranking.Selection{Span: store.Span{Limit: announcedEntries}})
	if err != nil || top.Total == 0 {
		return false, err
	}
	event := Announcement{ID: "evt_" + hex.EncodeToString([]byte(layout.Digest(b.ID, b.Ref().Origin(), p.ID))), Time: now.UTC()}
	if event.Standings, err = reader.Page(ctx, top); err != nil {
		return false, err
	}
	if len(b.Tiers) > 0 {
		counts, err := reader.CountTiers(ctx)
		if err != nil {
			return false, err
		}
		event.Tiers = counts.Tiers
	}
	value, err := json.Marshal(event, json.Deterministic(true))
	if err != nil {
		return false, err
	}
	next := b.Definition
	next.Announced = next.Announced.With(p.Period)
	return true, b.Save(ctx, next,
		store.Expect(layout.Meta, erasures), // or it might name a member who has been erased since the read
		store.Put(layout.Outbox, event.ID, string(value)),
		jobs.Schedule(jobs.Job{Kind: DeliverJob, Name: event.ID}, now))
}

// redactOutbox takes a member out of the announcements that are still to be delivered. The others keep their ranks.
func (e *Engine) redactOutbox(ctx context.Context, member string) error {
	const page = 20 // of up to a quarter of a megabyte each
	for span := (store.Span{Limit: page}); ; {
		found, err := store.ReadOne(ctx, e.Store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Outbox, Span: span})
		if err != nil || len(found.Rows) == 0 {
			return err
		}
		for _, row := range found.Rows {
			redacted, err := e.redact(ctx, row, member)
			if err != nil {
				return err
			}
			span.From = store.After(row.Key)
			if !redacted {
				break // another erasure was first, and its row follows this key
			}
		}
	}
}

// redact moves an announcement to a longer key rather than overwriting it: only deleted rows are scrubbed from files.
func (e *Engine) redact(ctx context.Context, row store.Row, member string) (bool, error) {
	event, err := DecodeAnnouncement(row)
	if err != nil {
		return false, err
	}
	i := slices.IndexFunc(event.Standings.Entries, func(entry laureltype.Entry) bool { return entry.Member == member })
	if i < 0 {
		return true, nil
	}
	event.Standings.Entries = slices.Delete(event.Standings.Entries, i, i+1)
	value, err := json.Marshal(event, json.Deterministic(true))
	if err != nil {
		return false, err
	}
	return store.Apply(ctx, e.Store, layout.Catalog,
		store.Replace(layout.Outbox, row, store.Content{}), store.Put(layout.Outbox, row.Key+"+", string(value)))
}
