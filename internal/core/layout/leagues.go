package layout

import "github.com/laurelrank/laurel/internal/store"

// The tables of a [Board] partition that has leagues. Package plan has the form of their rows, which are all hidden.
//
// A backup reads tables in order of name while writes go on, so the names matter. Periods come first, then Seats, then
// Vacancies: every restored entry of a group has its seat, and every restored seat has been counted.
var (
	Seats     = store.Table{Name: "seats"}     // member → their seat, their last result, and a division set for them
	Vacancies = store.Table{Name: "vacancies"} // division → the groups that take newcomers
)

// Settled has a hidden row, [SettledMark], under the segment of each group whose members have all been given their outcomes.
// The first shard also has one under [AllGroupsKey], once that is true of the whole period.
func (p Period) Settled() store.Table { return store.Table{Name: string(p) + "settled"} }

// SettledMark is what the rows of [Period.Settled] hold.
var SettledMark = store.Content{Value: "zoned", State: store.Hidden}

// AllGroupsKey is a row of [Period.Settled].
const AllGroupsKey = "all"

// Zones has a hidden row for each member whom the period promoted or demoted, with the zone that they were settled in.
// It is written with their outcome, and a backup reads it after [Period.Settled].
func (p Period) Zones() store.Table { return store.Table{Name: string(p) + "zones"} }
