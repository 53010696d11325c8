package engine

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
)

const watchInterval = time.Second

// watchTable has one row. In the catalog, it is the digest of the history that the copies were last realigned for, so a
// failover is noticed even if no server was running. Wherever it has been, its absence shows an emptied master.
var watchTable = store.Table{Name: layout.Bookkeeping + "watch"}

const historyKey = "history"

// watch looks at a remote store for settings that lose data, and for signs that data has been lost.
type watch struct {
	atRisk  atomic.Bool   // the store has a setting that Open would refuse
	emptied atomic.Uint64 // times that it has been found emptied

	// The rest belongs to the one goroutine that looks.
	engine    *Engine
	remote    store.Remote
	prepare   Prepare
	logged    []store.Risk
	witnesses map[store.Partition]bool // known to have the row of watchTable
	wasAway   bool
	hasLost   bool // and no realignment has been scheduled since
}

// start refuses a store that would lose data, and returns the background work. A folder needs neither.
func (w *watch) start(ctx context.Context, e *Engine, prepare Prepare) (serve func(context.Context), _ error) {
	remote, isRemote := e.Bare.(store.Remote)
	if !isRemote {
		return func(context.Context) {}, nil
	}
	w.engine, w.remote, w.prepare, w.witnesses = e, remote, prepare, map[store.Partition]bool{}
	survey, _ := remote.Survey(ctx) // a Cluster may start while a node is down, which is judged when it is back
	if err := e.refusal(survey.Risks); err != nil {
		return nil, err
	}
	return func(ctx context.Context) {
		for {
			w.wasAway = w.look(store.Freeing(ctx)) != nil // the store's failures are logged by all other work
			select {
			case <-time.After(watchInterval):
			case <-ctx.Done():
				return
			}
		}
	}, nil
}

// accept reports whether the options allow for a risk.
func (o Options) accept(risk store.Risk) bool {
	hasRecord := o.Record != "" && o.Record != retireRecord
	return o.AllowLoss || risk.Kind == store.KeepsNothing && hasRecord
}

// RefuseEviction is for work that fills a store without serving it. Keys that were evicted meanwhile would go unnoticed
// once the policy had been mended.
func (e *Engine) RefuseEviction(ctx context.Context) error {
	remote, isRemote := e.Bare.(store.Remote)
	if !isRemote {
		return nil
	}
	survey, _ := remote.Survey(ctx) // the work itself fails on a master that is away
	return e.refusal(slices.DeleteFunc(survey.Risks, func(risk store.Risk) bool { return risk.Kind != store.Evicts }))
}

// refusal names the risks that the options do not allow for. It is nil if there are none.
func (e *Engine) refusal(risks []store.Risk) error {
	var details []string
	for _, risk := range risks {
		if !e.options.accept(risk) {
			details = append(details, risk.Detail)
		}
	}
	if len(details) == 0 {
		return nil
	}
	return errors.New(strings.Join(details, ". ") + ". To accept the loss, give --allow-loss (the option AllowLoss in Go)")
}

func (w *watch) look(ctx context.Context) error {
	survey, err := w.remote.Survey(ctx)
	if err != nil {
		return err
	}
	w.noteRisks(survey.Risks)
	if survey.Masters > 1 { // the members' partitions are spread over the masters
		for _, p := range people.Partitions() {
			if err := w.keepWitness(ctx, p); err != nil {
				return err
			}
		}
	}
	return w.followHistory(ctx, survey.History)
}

// noteRisks logs each risk once, when it appears.
func (w *watch) noteRisks(risks []store.Risk) {
	for _, risk := range risks {
		if slices.Contains(w.logged, risk) {
			continue
		}
		level := slog.LevelError
		if w.engine.options.accept(risk) {
			level = slog.LevelWarn
		}
		w.engine.options.Logger.Log(context.Background(), level, risk.Detail)
	}
	w.logged = risks
	w.atRisk.Store(w.engine.refusal(risks) != nil)
}

// keepWitness gives a partition the row of watchTable, unless it has it.
func (w *watch) keepWitness(ctx context.Context, p store.Partition) error {
	row, err := w.readWitness(ctx, p)
	if err != nil || row.Exists() {
		return err
	}
	w.witnesses[p], err = store.Apply(ctx, w.engine.Bare, p, store.Set(watchTable, historyKey, store.Content{State: store.Hidden}))
	return err
}

// readWitness reads a partition's row of watchTable, and reports an emptied store if that row has gone.
func (w *watch) readWitness(ctx context.Context, p store.Partition) (store.Row, error) {
	row, err := store.GetRow(ctx, w.engine.Bare, p, watchTable, historyKey)
	if err != nil {
		return row, err
	}
	if w.witnesses[p] && !row.Exists() {
		w.engine.options.Logger.Error("THE STORE HAS LOST ITS DATA: Redis, or a master of the Cluster, has come back empty; " +
			"stop the servers, and restore a backup or the SQL record")
		w.emptied.Add(1)
		w.hasLost = true
		clear(w.witnesses) // so that the other partitions of that master do not count again
	}
	w.witnesses[p] = row.Exists()
	return row, nil
}

// followHistory schedules a realignment after any sign of a loss.
func (w *watch) followHistory(ctx context.Context, history string) error {
	e := w.engine
	noted, err := w.readWitness(ctx, layout.Catalog)
	if err != nil {
		return err
	}
	current := store.Content{Value: layout.Digest(history), State: store.Hidden}
	hasFailedOver := noted.Exists() && noted.Content != current
	mayHaveFailedOver := history == "" && w.wasAway // an outage is the only sign where the servers do not say
	w.hasLost = w.hasLost || mayHaveFailedOver
	if noted.Content == current && !w.hasLost {
		return nil
	}

	edits := []store.Edit{store.Replace(watchTable, noted, current)}
	if w.hasLost || hasFailedOver {
		if err := w.prepare(ctx, e); err != nil { // the store may have lost the note of its format
			return err
		}
		edits = append(edits, jobs.Schedule(realignment(), e.clock.now()))
	}
	applied, err := store.Apply(ctx, e.Store, layout.Catalog, edits...)
	if !applied {
		return err // or another server was first
	}
	if hasFailedOver {
		e.options.Logger.Info("Redis has restarted or failed over, so what boards copy from one another is being checked")
	}
	w.witnesses[layout.Catalog], w.hasLost = true, false
	return nil
}
