// Package check reads a whole store, and reports damage and the settings that put data at risk. The registry of tables
// says how each table is checked.
package check

import (
	"context"
	"fmt"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Run checks a store. With repair it also realigns copies, and works wrong derived entries and counts out afresh.
// Without, it changes nothing.
func Run(ctx context.Context, e *engine.Engine, repair bool) ([]laureltype.Finding, error) {
	if repair {
		if err := e.Catalog.CheckWritable(); err != nil {
			return nil, err
		}
		if err := e.Audit.Note(store.Freeing(ctx), audit.Deed{Action: audit.Repair}); err != nil {
			return nil, fault.Public(err)
		}
	}
	c := &checker{engine: e, repair: repair, copies: e.NewAlignment()}
	c.auditor, _ = e.Bare.(store.Auditor)
	stages := []func(context.Context) error{c.checkRisks, c.checkSettings, c.checkRecord, c.checkCatalog, c.checkPeople, c.checkBoards}
	err := lists.Each(stages, func(stage func(context.Context) error) error { return stage(ctx) })
	return c.findings, fault.Public(err)
}

type checker struct {
	engine   *engine.Engine
	auditor  store.Auditor // nil if the store cannot examine itself
	copies   *engine.Alignment
	repair   bool
	findings []laureltype.Finding
}

func (c *checker) damage(format string, args ...any) {
	c.findings = append(c.findings, laureltype.Finding{Damage: true, Detail: fmt.Sprintf(format, args...)})
}

func (c *checker) warn(format string, args ...any) {
	c.findings = append(c.findings, laureltype.Finding{Detail: fmt.Sprintf(format, args...)})
}

// checkRisks names the settings that Open refuses. They are not damage until they have lost something.
func (c *checker) checkRisks(ctx context.Context) error {
	remote, isRemote := c.engine.Bare.(store.Remote)
	if !isRemote {
		return nil
	}
	record, err := c.engine.Store.Status(ctx)
	if err != nil {
		return err
	}
	survey, _ := remote.Survey(ctx) // checkSettings names a node that does not answer
	for _, risk := range survey.Risks {
		switch {
		case risk.Kind == store.HasEvicted:
			c.damage("%s", risk.Detail)
		case risk.Kind != store.KeepsNothing || !record.Exists:
			c.warn("%s; `laurel serve` refuses this without --allow-loss", risk.Detail)
		}
	}
	return nil
}

func (c *checker) checkSettings(ctx context.Context) error {
	if c.auditor == nil {
		return nil
	}
	warnings, err := c.auditor.Warnings(ctx)
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
	return err
}

func (c *checker) checkRecord(ctx context.Context) error {
	status, err := c.engine.Store.Status(ctx)
	if status.Stopped != "" {
		c.damage("the SQL record has stopped: %s", status.Stopped)
	}
	if status.Lost > 0 {
		c.warn("the SQL record keeps %d rows that a failover or a restart lost; see `laurel record lost`", status.Lost)
	}
	return err
}

func (c *checker) checkCatalog(ctx context.Context) error {
	return c.checkPartition(ctx, place{name: "the catalog", partition: layout.Catalog, shards: 1}, layout.TablesIn(layout.InCatalog))
}

func (c *checker) checkPeople(ctx context.Context) error {
	return lists.Each(people.Partitions(), func(p store.Partition) error {
		at := place{name: fmt.Sprintf("members, shard %d", p.Shard), partition: p, shards: layout.PeopleShards}
		return c.checkPartition(ctx, at, layout.TablesIn(layout.InPeople))
	})
}
