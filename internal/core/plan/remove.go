package plan

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// removalLease is longer than a job's lease, so that after a crash the job is taken over before a writer steps in.
const removalLease = 6 * time.Second

// Removal is the removal of a member from many rankings. It takes many writes, and the member's submissions wait for
// it, so that each is removed from all of its rankings or from none. It says what to remove, so anyone can finish it.
type Removal struct {
	Call    string        // names the call that began it
	Period  layout.Period // empty for all
	Segment string        // empty for all
	until   int64         // unless it is renewed by then, it counts as abandoned
}

// Covers reports whether the removal takes the member out of a ranking.
func (r Removal) Covers(at rules.Ranking) bool {
	return (r.Period == "" || r.Period == at.Period.Tables) && (r.Segment == "" || r.Segment == at.Segment)
}

// Removing is the [rules.Work] of a member's removal, which their other writes wait for.
type Removing struct {
	Member    string
	Call      string
	Abandoned bool // its lease has run out, so whoever waits should finish it
}

func (Removing) String() string { return "the member is being removed" }

func (s Status) checkNotRemoving(member string, now time.Time) error {
	if s.Removal.Call == "" {
		return nil
	}
	left := time.UnixMicro(s.Removal.until).Sub(now)
	isFromAWrongClock := left > rules.MaxAhead
	return rules.WaitFor(Removing{Member: member, Call: s.Removal.Call, Abandoned: left <= 0 || isFromAWrongClock})
}

// removed is a removal, and the number of visible rankings that this write has taken the member out of.
type removed struct {
	Removal
	rankings int
}

// isRemoving reports whether the change is a removal that covers a ranking. A follower then has no need to work out
// what the ranking's entry would become.
func (w *Writer) isRemoving(r rules.Ranking) bool {
	return w.cause.removal != nil && w.cause.removal.Covers(r)
}

// BeginRemoval notes a removal in the member's status.
func (w *Writer) BeginRemoval(member string, removal Removal) error {
	status := w.Status(member)
	if status.Removal.Call != removal.Call {
		if err := status.checkNotRemoving(member, w.Now); err != nil {
			return err
		}
	}
	w.renew(member, status, removal)
	return nil
}

// Remove is one step of a removal, and returns from how many rankings it has taken the member. It does nothing once
// the removal has ended, so however late or often it runs, it never takes a score that was submitted afterwards.
func (w *Writer) Remove(member, call string, rankings []rules.Ranking) (int, error) {
	status := w.Status(member)
	if status.Removal.Call != call && !w.Rows.Missing() {
		return 0, nil
	}
	w.cause = byRemoval(status.Removal)
	for _, r := range rankings {
		if err := w.Put(r, member, store.Content{}); err != nil {
			return 0, err
		}
	}
	w.renew(member, status, status.Removal)
	return w.cause.removal.rankings, nil
}

// EraseRest deletes what the steps keep of a member. It is the last part of the removal that erases them, so none of
// their submissions can come between the loss of their entries and this.
func (w *Writer) EraseRest(member, call string) {
	if w.Status(member).Removal.Call != call {
		return
	}
	for _, s := range w.steps {
		if s.erase != nil {
			s.erase(w, member)
		}
	}
}

// EndRemoval lets the member's submissions through again.
func (w *Writer) EndRemoval(member, call string) {
	status := w.Status(member)
	if status.Removal.Call == call {
		status.Removal = Removal{}
		w.setStatus(member, status)
	}
}

func (w *Writer) renew(member string, status Status, removal Removal) {
	removal.until = w.Now.Add(removalLease).UnixMicro()
	status.Removal = removal
	w.setStatus(member, status)
}
