package rebuild

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/laureltype"
)

// treatment is what a rebuild does with one form of value. Either function may be nil.
type treatment struct {
	// stays reports whether such tables are copied at all.
	stays func(old, next *laureltype.Rules) bool

	// convert returns what a row holds under the new rules. An absent row is left behind.
	convert func(c *copier, row stored) (store.Content, error)
}

// stored is a row of the old generation.
type stored struct {
	shard int
	table store.Table
	store.Row
}

// treatments has each form of value that a board may hold, but for Opaque.
var treatments = map[layout.Value]treatment{
	layout.EntryValue:      {convert: (*copier).convertEntry},
	layout.PoppedValue:     {convert: (*copier).convertPopped},
	layout.ImportMarkValue: {convert: withScores(plan.ConvertImportMark)},
	layout.ReadingsValue:   {convert: withScores(plan.ConvertReadings)},
	layout.TeamValue:       {stays: func(_, _ *laureltype.Rules) bool { return false }}, // CountTeams makes them anew
	layout.LogValue:        {stays: rules.KeepsLog},
	layout.MoveValue:       {stays: rules.KeepsMoves},
	layout.CareerValue:     {convert: (*copier).scatterSeat},
	layout.VacanciesValue:  {convert: (*copier).gatherVacancies},

	layout.LinkValue:    {},
	layout.EntrantValue: {},
	layout.SummaryValue: {}, // finals are stored as callers saw them
	layout.FinalValue:   {},
}

func (c *copier) convertEntry(row stored) (store.Content, error) {
	entry, err := c.from.Codec.Decode(row.Value)
	if err != nil {
		return store.Content{}, errDamaged(row.table)
	}
	if c.changesNumbers() {
		score, fits := convertNumber(entry.Columns[0], c.from.Columns[0], c.to.Columns[0])
		if !fits {
			return store.Content{}, c.errMisfit(row, entry.Columns[0])
		}
		entry.Columns[0] = score
	}
	return store.Content{Value: c.to.Codec.Encode(&entry), State: row.State}, nil
}

// withScores treats the rows of a member that hold scores of theirs, given a function that replaces each of those.
func withScores(replace func(store.Content, func(score int64) (int64, error)) (store.Content, error)) func(*copier, stored) (store.Content, error) {
	return func(c *copier, row stored) (store.Content, error) {
		if !c.changesNumbers() {
			return row.Content, nil
		}
		return replace(row.Content, func(score int64) (int64, error) {
			converted, fits := convertNumber(score, c.from.Columns[0], c.to.Columns[0])
			if !fits {
				member, _ := layout.SplitPair(row.Key)
				return 0, fault.Invalid(c.changedRule(), "the board remembers the number %s of %s, in its table %s, which does not fit the new %s",
					c.from.Number(0, score), fault.Quote(member), fault.Quote(row.table.Name), c.changedRule())
			}
			return converted, nil
		})
	}
}

// changedRule names the rule that changes the numbers.
func (c *copier) changedRule() string {
	if c.from.Rules.Type == c.to.Rules.Type {
		return "decimals"
	}
	return "type"
}

func (c *copier) changesNumbers() bool {
	from, to := c.from.Columns[0], c.to.Columns[0]
	return from.Kind != to.Kind || from.Decimals != to.Decimals
}

// convertNumber goes by the number as replies show it, which must come out the same.
func convertNumber(value int64, from, to number.Column) (converted int64, fits bool) {
	converted, err := to.Parse(from.Format(value))
	if err != nil {
		return 0, false
	}
	back, err := from.Parse(to.Format(converted)) // a float takes the nearest number that it has
	return converted, err == nil && back == value
}

func (c *copier) errMisfit(row stored, score int64) error {
	field := c.changedRule()
	period, segment, _ := layout.ParseRanking(row.table.Name)
	where := "period " + fault.Quote(period.ID())
	if segment != "" {
		where += " and segment " + fault.Quote(segment)
	}
	return fault.Invalid(field, "the score %s of %s in %s does not fit the new %s; correct or remove it first",
		c.from.Number(0, score), fault.Quote(c.from.Codec.Member(row.Key)), where, field)
}

// convertPopped leaves out an entry that no longer fits. It has left the board, and nobody could correct it.
func (c *copier) convertPopped(row stored) (store.Content, error) {
	rank, entry, _ := layout.ParsePopped(row.Content)
	converted, err := c.convertEntry(stored{row.shard, row.table, entry})
	if err != nil {
		return store.Content{}, nil //nolint:nilerr // a retry of the pop goes without it
	}
	return layout.PoppedRow(rank, store.Row{Key: c.rekey(entry.Key), Content: converted}), nil
}

func (c *copier) reshards() bool { return c.from.Rules.Shards != c.to.Rules.Shards }

func (c *copier) scatterSeat(row stored) (store.Content, error) {
	if !c.reshards() {
		return row.Content, nil
	}
	career, err := c.to.ScatterSeat(row.Content)
	if err != nil {
		return career, errDamaged(row.table)
	}
	return career, nil
}

// gatherVacancies keeps them for dealVacancies, if the board is resharded.
func (c *copier) gatherVacancies(row stored) (store.Content, error) {
	if !c.reshards() {
		return row.Content, nil
	}
	vacancies, err := plan.DecodeVacancies(row.Content)
	if err != nil {
		return store.Content{}, errDamaged(row.table)
	}
	if c.vacancies[row.Key] == nil {
		c.vacancies[row.Key] = map[int]plan.Vacancies{}
	}
	c.vacancies[row.Key][row.shard] = vacancies
	return store.Content{}, nil
}

func (c *copier) dealVacancies(ctx context.Context) error {
	for division, old := range c.vacancies {
		byShard, err := c.to.DealVacancies(old)
		if err != nil {
			return errDamaged(layout.Vacancies)
		}
		for shard, dealt := range byShard {
			if err := c.put(ctx, shard, layout.Vacancies, store.Row{Key: division, Content: dealt.Content()}); err != nil {
				return err
			}
		}
	}
	return nil
}
