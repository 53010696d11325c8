package plan

import (
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Status is what a board knows of a member besides their entries. Every submission reads and guards it, so one that was
// planned before a ban or a removal began is planned again.
type Status struct {
	BannedHere       bool
	Terms            Terms   // of that ban
	BannedEverywhere bool    // as the catalog says
	Removal          Removal // under way, unless its Call is empty
}

// everywhereSuffix is a control character, which no segment ends with.
const everywhereSuffix = "\x01"

// DecodeStatus reads [terms][0] if the board's own ban has terms, [until][call][0][period][0][segment] if a removal is
// under way, and then [1] if the member is banned everywhere. The row is listed only for the board's own ban, so that
// the table's order is the list of those.
func DecodeStatus(row store.Content) Status {
	value, everywhere := strings.CutSuffix(row.Value, everywhereSuffix)
	status := Status{BannedHere: row.State == store.Listed, BannedEverywhere: everywhere}
	if strings.HasPrefix(value, "{") { // which no time begins with
		terms, rest, _ := strings.Cut(value, "\x00")
		status.Terms, value = Terms(terms), rest
	}
	if len(value) > sortkey.IntSize {
		call, scope, _ := strings.Cut(value[sortkey.IntSize:], "\x00")
		period, segment, _ := strings.Cut(scope, "\x00")
		status.Removal = Removal{Call: call, Period: layout.Period(period), Segment: segment, until: sortkey.Int(value)}
	}
	return status
}

// Content is the status as it is stored.
func (s Status) Content() store.Content {
	var row store.Content
	if s.Terms != "" {
		row.Value = string(s.Terms) + "\x00"
	}
	if r := s.Removal; r.Call != "" {
		row.Value += sortkey.IntString(r.until) + r.Call + "\x00" + string(r.Period) + "\x00" + r.Segment
	}
	if s.BannedEverywhere {
		row.Value += everywhereSuffix
	}
	switch {
	case s.BannedHere:
		row.State = store.Listed
	case row.Value != "":
		row.State = store.Hidden
	}
	return row
}

// Banned reports whether the member is kept out of the board's rankings, by either ban.
func (s Status) Banned() bool { return s.BannedHere || s.BannedEverywhere }

// State is the state that the member's entries should be in.
func (s Status) State() store.State {
	if s.Banned() {
		return store.Hidden
	}
	return store.Listed
}

// RowFor returns the row that holds an entry of a member with a status.
func (p *Planner) RowFor(status Status, value string) store.Content {
	row := store.Content{Value: value, State: status.State()}
	if p.IsProvisional(row) {
		row.State = store.Hidden
	}
	return row
}

var statusStep = step{before: (*Writer).obeyStatus}

// obeyStatus hides a banned member's submission, and makes it wait if the member is being removed.
func (w *Writer) obeyStatus(s *Submit) error {
	status := w.Status(s.Member)
	s.state = status.State()
	return status.checkNotRemoving(s.Member, w.Now)
}

// isByBannedPlayer reports whether a member sent a submission themselves while they are banned.
func (w *Writer) isByBannedPlayer(s *Submit) bool { return s.ByPlayer && w.Status(s.Member).Banned() }

// isKeptFromStarting reports whether a banned player's own submission would start a ranking. Nobody would see it, and
// it would still cost memory. The whole board of all time is never new, since it begins with the board.
func (w *Writer) isKeptFromStarting(s *Submit, result *Result) bool {
	beganWithBoard := result.Segment == "" && result.Period.Kind == calendar.All
	if beganWithBoard || result.Was.Exists() || !w.isByBannedPlayer(s) {
		return false
	}
	_, listed := w.Rows.Range(result.Table, store.Span{Limit: 1})
	return listed == 0
}

// Status returns a member's status.
func (w *Writer) Status(member string) Status {
	return DecodeStatus(w.Rows.Get(layout.Statuses, member))
}

func (w *Writer) setStatus(member string, s Status) { w.Rows.Set(layout.Statuses, member, s.Content()) }

// SetBan bans a member or lifts the ban. Submissions obey it at once; [Writer.FollowBan] updates the stored entries.
func (w *Writer) SetBan(member string, banned bool) {
	status := w.Status(member)
	status.BannedHere, status.Terms = banned, ""
	w.setStatus(member, status)
}

// BanWith is [Writer.SetBan] for a ban with terms.
func (w *Writer) BanWith(member string, terms Terms) {
	status := w.Status(member)
	status.BannedHere, status.Terms = true, terms
	w.setStatus(member, status)
}

// EndBan lifts a member's ban if its time is up.
func (w *Writer) EndBan(member string) {
	if w.Status(member).Terms.HaveEnded(w.Now) {
		w.SetBan(member, false)
	}
}

// SetGlobalBan is [Writer.SetBan] for the board's copy of a ban from every board.
func (w *Writer) SetGlobalBan(member string, banned bool) {
	status := w.Status(member)
	status.BannedEverywhere = banned
	w.setStatus(member, status)
}

// FollowBan lists or hides a member's entries in some rankings, as their status says now. So a ban and an unban that
// race, or are finished after a crash, leave every entry as the later one wants.
func (w *Writer) FollowBan(member string, rankings []rules.Ranking) error {
	status := w.Status(member)
	for _, r := range rankings {
		row := w.Row(r, member)
		if !row.Exists() {
			continue
		}
		if err := w.replace(r, member, row, w.RowFor(status, row.Value)); err != nil {
			return err
		}
	}
	return nil
}
