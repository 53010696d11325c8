package importer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
)

// maxMatchesRehearsed bounds a dry run, which plays a period's matches again in a database of its own.
const maxMatchesRehearsed = 20_000

// storedMatches yields the matches that the board will have when the import begins to write, newest first.
func (m *matchImport) storedMatches(ctx context.Context) iter.Seq2[laurel.StoredMatch, error] {
	if m.board.Missing || m.Replace {
		return func(func(laurel.StoredMatch, error) bool) {}
	}
	return m.board.api.AllMatches(ctx, laurel.MatchQuery{})
}

// rehearse is the dry run. It shows the period of the file's last match.
func (m *matchImport) rehearse(ctx context.Context) error {
	names := newNames(m.Import)
	var at time.Time
	for _, match := range m.matches {
		if err := names.decide(ctx, match.rows); err != nil {
			return err
		}
		at = match.At
	}
	names.warn()

	m.report.Period = m.board.periodOf(ctx, m.board.mainKind(), at)
	matches, err := m.matchesIn(ctx, m.report.Period)
	if err != nil {
		return err
	}
	if len(matches) > maxMatchesRehearsed {
		m.report.note = fmt.Sprintf("No ranks are shown, since they take over %s.", count(maxMatchesRehearsed, "match"))
		return nil
	}
	m.report.Ranks, err = inScratchDB(ctx, func(db *laurel.DB) ([]laurel.Entry, error) { return m.play(ctx, db.Board("trial"), matches) })
	if err != nil {
		return err
	}
	return m.addProfiles(ctx, names)
}

// matchesIn returns a period's matches as they will be after the import, in the order of play.
func (m *matchImport) matchesIn(ctx context.Context, period string) (matches []laurel.Match, _ error) {
	isIn := func(at time.Time) bool { return m.board.periodOf(ctx, m.board.mainKind(), at) == period }
	unsent := map[string]*fileMatch{}
	for _, match := range m.matches {
		if !match.onBoard {
			unsent[match.id] = match
		}
	}
	for stored, err := range m.storedMatches(ctx) {
		if err != nil || len(matches) > maxMatchesRehearsed {
			return matches, err
		}
		match := stored.Match
		if amended := unsent[stored.ID]; amended != nil {
			match = amended.Match
			match.At = cmp.Or(amended.At, stored.At)
			delete(unsent, stored.ID)
		}
		if isIn(match.At) {
			matches = append(matches, match)
		}
	}
	slices.Reverse(matches)

	now := time.Now()
	for _, match := range m.matches {
		if unsent[match.id] != nil && isIn(match.At) {
			matches = append(matches, match.Match)
			matches[len(matches)-1].At = cmp.Or(match.At, now)
		}
	}
	slices.SortStableFunc(matches, func(a, b laurel.Match) int { return a.At.Compare(b.At) })
	return matches, nil
}

// play returns the first ranks that some matches give.
func (m *matchImport) play(ctx context.Context, board laurel.Board, matches []laurel.Match) ([]laurel.Entry, error) {
	r := m.board.Rules
	rules := laurel.Rules{Matches: r.Matches, Order: r.Order, Decimals: r.Decimals, Ties: r.Ties, Ranks: r.Ranks, Segments: r.Segments}
	if _, _, err := board.Put(ctx, rules); err != nil {
		return nil, err
	}
	var erased standIns
	for i, match := range matches {
		erased.fill(&match)
		if _, err := board.PutMatch(ctx, fmt.Sprint(i), match); err != nil {
			return nil, err
		}
		m.Progress("Ranking", i+1, len(matches))
	}
	for _, member := range erased {
		if err := board.Ban(ctx, member); err != nil {
			return nil, err
		}
	}
	page, err := board.Entries(ctx, laurel.PageQuery{Limit: firstRanks})
	return page.Entries, err
}

// standIns play for erased members. A match does not tell which of those it has, so each appearance is a newcomer's.
type standIns []string

func (s *standIns) fill(match *laurel.Match) {
	next := func() string {
		*s = append(*s, strings.Repeat("?", 20)+fmt.Sprint(len(*s)))
		return (*s)[len(*s)-1]
	}
	for i := range match.Sides {
		for side := &match.Sides[i]; side.Unnamed > 0; side.Unnamed-- {
			side.Members = append(side.Members, next())
		}
	}
	for i := range match.Adjust {
		if adjustment := &match.Adjust[i]; adjustment.Unnamed > 0 {
			adjustment.Member, adjustment.Unnamed = next(), 0
		}
	}
}
