package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Limits on leagues.
const (
	MaxGroupSize     = 200
	minGroupSize     = 2
	defaultGroupSize = 30
	MaxDivisions     = 32
)

// LeagueSegment is the segment name of every group, and GroupPrefix is how each group's segment begins.
const (
	LeagueSegment = "league"
	GroupPrefix   = LeagueSegment + ":"
)

var leagues = feature{
	used:            func(r *laureltype.Rules) bool { return r.Leagues != nil },
	fillDefaults:    fillLeagueDefaults,
	check:           checkLeagues,
	conflicts:       leagueConflicts,
	checkLocks:      checkLeagueLocks,
	checkTiming:     checkSeasonsStayBegun,
	noteChange:      noteLeagueChange,
	compile:         (*Set).compileClosingDue,
	narrowPeriods:   (*Set).keepRunningPeriod,
	checkSubmission: checkLeagueSubmission,
	sharesRows:      true,
	ownSegment:      LeagueSegment,
}

func fillLeagueDefaults(r *laureltype.Rules) {
	if r.Leagues == nil {
		return
	}
	r.Leagues = &laureltype.Leagues{
		Size:      cmp.Or(r.Leagues.Size, defaultGroupSize),
		Idle:      cmp.Or(r.Leagues.Idle, laureltype.IdleStay),
		Divisions: slices.Clone(r.Leagues.Divisions),
	}
}

func checkLeagues(r *laureltype.Rules) error {
	divisions := r.Leagues.Divisions
	if len(divisions) == 0 {
		return fault.Invalid("leagues.divisions", `leagues.divisions is empty; list 1 to %d, lowest first, such as [{"name": "bronze"}]`, MaxDivisions)
	}
	problems := []error{
		input.Range("leagues.size", r.Leagues.Size, minGroupSize, MaxGroupSize),
		input.Choice("leagues.idle", r.Leagues.Idle, laureltype.IdleStay, laureltype.IdleDemote),
		input.NamesOf("leagues.divisions", divisionNames(r.Leagues), MaxDivisions),
	}
	for i, division := range divisions {
		promote, demote := input.Item("leagues.divisions", i)+".promote", input.Item("leagues.divisions", i)+".demote"
		problems = append(problems, input.Range(promote, division.Promote, 0, MaxGroupSize), input.Range(demote, division.Demote, 0, MaxGroupSize))
		if i == len(divisions)-1 && division.Promote != 0 {
			problems = append(problems, fault.Invalid(promote, "%s is %d, but the top division cannot promote; leave it out", promote, division.Promote))
		}
		if i == 0 && division.Demote != 0 {
			problems = append(problems, fault.Invalid(demote, "%s is %d, but the lowest division cannot demote; leave it out", demote, division.Demote))
		}
	}
	return cmp.Or(problems...)
}

func leagueConflicts(r *laureltype.Rules) []conflict {
	hasOneCycle := len(r.Periods) == 1 && r.Periods[0] != laureltype.PeriodAll
	return []conflict{
		{!hasOneCycle, "leagues", `leagues need exactly one kind in periods, and not "all"; use one such as ["week"]`},
		{r.CloseAfter != nil, "leagues", "leagues cannot go with close_after, since their periods close as they end; leave close_after out"},
		{r.Capacity != 0, "leagues", "leagues cannot go with capacity, which forgets members; leave one out"},
		{r.TotalOf != "", "leagues", "leagues cannot go with total_of, whose only segments are its parts; leave one out"},
		{r.Operator == laureltype.OperatorDecay, "leagues", `leagues cannot go with operator "decay"; leave one out`},
	}
}

func checkLeagueLocks(old, next *laureltype.Rules) error {
	if old.Leagues == nil {
		if next.Leagues != nil && slices.Contains(old.Segments, LeagueSegment) {
			return errLocked("leagues", `leagues cannot be added, since segments already has "league", which names their groups; make a new board`)
		}
		return nil
	}
	if next.Leagues == nil {
		return errLocked("leagues", "leagues cannot be dropped, since leagues.divisions only grows; send them, or make a new board")
	}
	was, is := divisionNames(old.Leagues), divisionNames(next.Leagues)
	if len(is) < len(was) || !slices.Equal(was, is[:len(was)]) {
		return errLocked("leagues.divisions", "leagues.divisions only grows, at its end; begin it with: %s", fault.List(was))
	}
	return nil
}

// checkSeasonsStayBegun keeps a season that has seats from being put off until after another. A member has one seat
// at a time, and would lose it.
func checkSeasonsStayBegun(old, next *laureltype.Rules, now time.Time) error {
	if old.Leagues == nil {
		return nil
	}
	for _, was := range old.Seasons {
		isPutOff := func(is laureltype.Season) bool { return is.Name == was.Name && is.StartsAt.After(now) }
		if !was.StartsAt.After(now) && slices.ContainsFunc(next.Seasons, isPutOff) {
			return errLocked("seasons", "season %s has begun, and with leagues it cannot be put off; end it, and add a new season", fault.Quote(was.Name))
		}
	}
	return nil
}

func noteLeagueChange(old, next *laureltype.Rules, progress *Progress, now time.Time) {
	if next.Leagues == nil {
		return
	}
	kind, _ := calendar.ParseKind(string(next.Periods[0]))
	set := &Set{Rules: *next, Progress: *progress, Kinds: []calendar.Kind{kind}, Calendar: calendarOf(next)}
	if old.Leagues == nil {
		progress.Closed = set.ClosedBy(now)
	} else {
		progress.PastTerms = set.pastTermsWith(old.Leagues, now)
	}
}

// compileClosingDue finds the end of the earliest period that has not been closed for good.
func (s *Set) compileClosingDue() error {
	through, hasClosedAny := s.Progress.Closed.Through[s.Kinds[0].String()]
	if !hasClosedAny && s.Kinds[0] != calendar.Season {
		s.closingDue = &time.Time{}
		return nil
	}
	for p := range s.periodsEndingAfter(through) {
		if !s.Progress.Closed.Has(p) {
			s.closingDue = &p.End
			break
		}
	}
	return nil
}

// IsClosingDue reports whether a period of a board with leagues has ended, and has yet to be closed for good.
func (s *Set) IsClosingDue(now time.Time) bool {
	return s.closingDue != nil && !now.Before(*s.closingDue)
}

func checkLeagueSubmission(_ *Set, sent *laureltype.Submission, valid *Submission) error {
	_, namesGroup := sent.Segments[LeagueSegment]
	switch {
	case sent.Period != "":
		return fault.Invalid("period", "period cannot be given on a board with leagues, where only the running one takes scores; leave it out")
	case sent.Timezone != "":
		return fault.Invalid("timezone", "timezone cannot be given on a board with leagues, where a group shares one period; leave it out")
	case namesGroup:
		return fault.Invalid("segments.league", `segment "league" cannot be given on a board with leagues, which seats members by itself; leave it out`)
	case len(valid.Segments) >= MaxRankings:
		return fault.Invalid("segments", "with its group the score would count in %d rankings, and the limit is %d; send fewer segments",
			len(valid.Segments)+1, MaxRankings)
	}
	return nil
}

// keepRunningPeriod leaves a submission to a board with leagues no period but the running one.
func (s *Set) keepRunningPeriod(valid *Submission, now time.Time) {
	if len(valid.Periods) == 0 || !valid.Periods[0].Start.After(now) {
		return
	}
	valid.Periods = nil
	running, found := s.Calendar.At(s.Kinds[0], now, nil)
	if found && !valid.Offer.Timed && !s.Progress.Closed.Has(running) { // a default time can be just ahead of the clock
		valid.Periods = []*Period{s.Period(running)}
	}
}

// DivisionNamed returns the index of a division, from 0 for the lowest.
func (s *Set) DivisionNamed(name string) (int, error) {
	names := divisionNames(s.Rules.Leagues)
	return slices.Index(names, name), input.Choice("division", name, names...)
}

// CheckLeagues refuses a call about leagues on a board that has none.
func (s *Set) CheckLeagues() error {
	if s.Rules.Leagues == nil {
		return fault.Invalid("", "the board has no leagues; add the rule leagues to it")
	}
	return nil
}

// GroupSegment is the segment of a division's group with a number.
func (s *Set) GroupSegment(division, number int) string {
	return GroupPrefix + s.Rules.Leagues.Divisions[division].Name + "-" + strconv.Itoa(number)
}

// ParseGroup is the inverse of [Set.GroupSegment]. It is false for any other segment, and on a board without leagues.
func (s *Set) ParseGroup(segment string) (division, number int, ok bool) {
	name, hasPrefix := strings.CutPrefix(segment, GroupPrefix)
	dash := strings.LastIndexByte(name, '-')
	if s.Rules.Leagues == nil || !hasPrefix || dash < 0 {
		return 0, 0, false
	}
	division = slices.IndexFunc(s.Rules.Leagues.Divisions, func(d laureltype.Division) bool { return d.Name == name[:dash] })
	number, err := strconv.Atoi(name[dash+1:])
	return division, number, division >= 0 && err == nil
}

// IsOpenGroup reports whether a ranking is a group in a period that still seats members.
func (s *Set) IsOpenGroup(r Ranking, now time.Time) bool {
	_, _, isGroup := s.ParseGroup(r.Segment)
	return isGroup && !s.IsClosed(r.Period, now)
}

func divisionNames(l *laureltype.Leagues) []string {
	return lists.Map(l.Divisions, func(d laureltype.Division) string { return d.Name })
}
