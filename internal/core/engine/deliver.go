package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	// A process that cannot deliver leaves an announcement to others for a while, which grows with its age.
	minHandOver = 10 * time.Second
	maxHandOver = 10 * time.Minute

	// maxWaitForListener is how long an announcement waits in a store that no listening process has ever used.
	maxWaitForListener = 7 * 24 * time.Hour

	// maxDeliveries leaves room for the other jobs while a webhook hangs.
	maxDeliveries = jobs.MaxRunning * 3 / 4
)

// listener is what this process does with one type of announcement.
type listener struct {
	key    string                                    // of the row that says when a process last listened for that type
	notify func(context.Context, Announcement) error // nil if this one does not
}

func (e *Engine) closingListener() listener {
	l := listener{key: layout.ListenerKey}
	if call := e.options.OnPeriodClosed; call != nil {
		l.notify = func(ctx context.Context, a Announcement) error {
			err := call(ctx, laureltype.PeriodClosed{ID: a.ID, Time: a.Time, Standings: a.Standings, Tiers: a.Tiers})
			if err != nil {
				return fmt.Errorf("announcing period %s of board %s: %w", a.Standings.Period.ID, a.Standings.Board, err)
			}
			return nil
		}
	}
	return l
}

func (e *Engine) finalsListener() listener {
	l := listener{key: layout.FinalsListenerKey}
	if call := e.options.OnFinalsReady; call != nil {
		l.notify = func(ctx context.Context, a Announcement) error {
			if err := call(ctx, laureltype.FinalsReady{ID: a.ID, Finals: *a.Finals}); err != nil {
				return fmt.Errorf("announcing the finals of period %s of board %s: %w", a.Finals.Period.ID, a.Finals.Board, err)
			}
			return nil
		}
	}
	return l
}

func (e *Engine) listenerFor(event Announcement) listener {
	if event.Finals != nil {
		return e.finalsListener()
	}
	return e.closingListener()
}

// startListening makes due the work that was waiting for a process that listens. It ignores errors, since that work is
// done within minutes anyway.
func (e *Engine) startListening(ctx context.Context) {
	listening := slices.DeleteFunc([]listener{e.closingListener(), e.finalsListener()}, func(l listener) bool { return l.notify == nil })
	if len(listening) == 0 || lists.Each(listening, func(l listener) error { return e.noteListener(ctx, l) }) != nil {
		return
	}
	isHandedOver := func(job jobs.Job) bool { return job.Kind == DeliverJob && job.Failures == 0 }
	if e.Jobs.BringForward(ctx, isHandedOver) != nil {
		return
	}
	for listing, err := range e.Catalog.All(ctx) {
		if err != nil {
			return
		}
		if b := listing.Board; b != nil && !b.Progress.Closed.Equal(b.Progress.Announced) {
			upkeep := jobs.Schedule(BoardJob(UpkeepJob, listing.Ref), e.clock.now())
			if _, err := store.Apply(ctx, e.Store, layout.Catalog, store.Expect(layout.Boards, b.Row), upkeep); err != nil {
				return
			}
		}
	}
}

func (e *Engine) noteListener(ctx context.Context, l listener) error {
	_, err := store.Apply(ctx, e.Store, layout.Catalog, store.Put(layout.Meta, l.key, sortkey.IntString(e.clock.now().UnixMicro())))
	return err
}

// hasHadListener reports whether any process has ever listened as one of these does.
func (e *Engine) hasHadListener(ctx context.Context, listeners ...listener) (bool, error) {
	notes, err := e.Store.Read(ctx, layout.Catalog, lists.Map(listeners, func(l listener) store.Query {
		return store.Query{Op: store.Get, Table: layout.Meta, Key: l.key}
	}))
	return slices.ContainsFunc(notes, func(note store.Result) bool { return note.Row.Exists() }), err
}

// backlog counts the undelivered announcements. It is 0 if no process has ever listened for them.
func (e *Engine) backlog(ctx context.Context) (int, error) {
	isAwaited, err := e.hasHadListener(ctx, e.closingListener(), e.finalsListener())
	if err != nil || !isAwaited {
		return 0, err
	}
	outbox, err := store.ReadOne(ctx, e.Store, layout.Catalog, ranking.Size(layout.Outbox))
	return outbox.Total, err
}

// deliver hands an announcement to the listener. An erasure may have moved it to a longer key meanwhile.
func (e *Engine) deliver(ctx context.Context, id string) (again time.Time, _ error) {
	ctx = store.Freeing(ctx)
	defer e.deliveries.Add(-1)
	if e.deliveries.Add(1) > maxDeliveries {
		return e.clock.now().Add(time.Second), nil
	}
	for {
		found, err := store.ReadOne(ctx, e.Store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Outbox, Span: store.Prefixed(id, 1)})
		if err != nil || len(found.Rows) == 0 {
			return again, err
		}
		event, err := DecodeAnnouncement(found.Rows[0])
		if err != nil {
			return again, err
		}
		if l := e.listenerFor(event); l.notify == nil {
			again, err = e.handOver(ctx, event)
		} else {
			err = e.notifyListener(ctx, l, event)
		}
		if err != nil || !again.IsZero() {
			return again, err
		}
		if _, err := store.Apply(ctx, e.Store, layout.Catalog, store.Delete(layout.Outbox, found.Rows[0].Key)); err != nil {
			return again, err
		}
	}
}

func (e *Engine) notifyListener(ctx context.Context, l listener, event Announcement) error {
	if err := e.noteListener(ctx, l); err != nil {
		return err
	}
	return l.notify(ctx, event)
}

// handOver says when to look again at an announcement that this process cannot deliver, or zero to give it up.
func (e *Engine) handOver(ctx context.Context, event Announcement) (time.Time, error) {
	now := e.clock.now()
	age := now.Sub(event.Time)
	isAwaited, err := e.hasHadListener(ctx, e.listenerFor(event))
	if err != nil {
		return time.Time{}, err
	}
	if isAwaited || age < maxWaitForListener || e.clock.hasJumped(now) {
		return now.Add(min(max(age/10, minHandOver), maxHandOver)), nil
	}
	return time.Time{}, nil
}
