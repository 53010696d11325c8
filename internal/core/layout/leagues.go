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

// Settled has a hidden, empty row under the segment of each group whose members have all been given their outcomes.
// The first shard also has one under [AllGroupsKey], once that is true of the whole period.
func (p Period) Settled() store.Table { return store.Table{Name: string(p) + "settled"} }

// AllGroupsKey is a row of [Period.Settled].
const AllGroupsKey = "all"
