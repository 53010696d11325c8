package importer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/number"
)

// maxMatchRows is the most that a file of matches may have, since they are held in memory to be put in order.
const maxMatchRows = 100_000

// matchImport is the import of a file of fixtures, or of one race.
type matchImport struct {
	*Import
	table *sheet.Sheet

	matches []*fileMatch // in the order of play
	leftOut sheet.Finding
}

// fileMatch is a match, with the rows that it is made of.
type fileMatch struct {
	id string
	laurel.Match
	rows    []record
	onBoard bool // it has been imported before
}

func (im *Import) fromMatches(ctx context.Context, file *tabular.File, layout sheet.Layout) (err error) {
	m := &matchImport{Import: im}
	if err := m.checkBoard(layout); err != nil {
		return err
	}
	if m.table, err = im.openSheet(file, layout, m.resultsBoard(layout)); err != nil {
		return err
	}
	if err := m.check(ctx); err != nil {
		return err
	}
	if im.DryRun {
		if err := m.rehearse(ctx); err != nil {
			return err
		}
	}
	if err := im.verdict(); err != nil || im.DryRun {
		return err
	}
	if err := im.prepareBoard(ctx); err != nil {
		return err
	}
	return m.write(ctx)
}

// checkBoard refuses what no match could be written with, and makes a missing board a league table.
func (m *matchImport) checkBoard(layout sheet.Layout) error {
	board := &m.board
	switch {
	case m.Operator != "":
		return errors.New("a board of matches has no operator; leave out --operator")
	case layout.Match != "" && m.Replace:
		return errors.New("--replace would take back every other match too; --match by itself replaces the one with its id")
	case m.Again && layout.Match+layout.ID != "":
		return errors.New("a match replaces the one with its id, so --again cannot count it twice; give it another id")
	case layout.Place != "" && m.Order == laurel.OrderDesc:
		return errors.New("the lowest place is the best; leave out --order, or name the column with --score-column")
	case board.Missing && (len(layout.Sides) != 2 || m.Period != ""):
		return fmt.Errorf(`there is no board %q; make it first, with the rule matches, such as {"system": "points", "places": [25, 18, 15]}`, m.Board)
	case board.Missing:
		board.Order, board.Matches = "", &laurel.MatchRules{System: laurel.SystemPoints}
		for _, segment := range layout.Segments {
			if !slices.Contains(board.Segments, segment.Name) {
				board.Segments = append(board.Segments, segment.Name)
			}
		}
		if err := board.compile(); err != nil {
			return fmt.Errorf("there is no board %q, and none can be made to fit: %w", m.Board, err)
		}
		board.Matches, m.report.Rules = board.set.Rules.Matches, &board.Rules
	case m.Period != "" && len(board.set.Kinds) > 1:
		return errors.New("a match counts in every period that holds its time, and not in one alone; leave out --period")
	}
	for _, segment := range layout.Segments {
		if !slices.Contains(board.Segments, segment.Name) {
			return fmt.Errorf("--segment-column: %w", sheet.Lacks("segment", segment.Name, board.Segments))
		}
	}
	return board.set.CheckMatches()
}

// resultsBoard is what the rows are read for. Their results are not the board's scores, so their type and their
// direction are fitted to the file, as those of a missing board are.
func (m *matchImport) resultsBoard(layout sheet.Layout) sheet.Board {
	rules := laurel.Rules{Order: m.Order, Segments: slices.Clone(m.board.Segments), Timezone: m.board.Timezone, DayStart: m.board.DayStart}
	if layout.Place != "" {
		rules.Order = laurel.OrderAsc
	}
	return sheet.Board{Rules: rules, Missing: true}
}

// check reads the matches, and reports the rows that will not be written and the doubts.
func (m *matchImport) check(ctx context.Context) error {
	onBoard, sides := m.onBoard(ctx), max(len(m.table.Sides), 1)
	if m.board.Matches.MinMatches > 1 && !m.board.Missing && !m.Replace { // no ranking lists those who are provisional
		onBoard.Members = m.players(ctx)
	}
	results, err := m.table.Survey(ctx, onBoard, func(results int) { m.Progress("Reading", results/sides, -1) })
	if err != nil {
		return err
	}
	if m.report.Rows = results / sides; m.report.Rows > maxMatchRows {
		return fmt.Errorf("the file has %s, and one of matches may have %s; split it", count(m.report.Rows, "row"), count(maxMatchRows, "row"))
	}
	read := m.readFixtures
	if m.table.Match != "" {
		read = m.readRace
	}
	if err := read(ctx); err != nil {
		return err
	}
	m.noteLeftOut(m.leftOut)
	m.warnOfHeader(m.table)
	for _, doubt := range m.table.Doubts() {
		if doubt.Code != "repeated_members" { // in fixtures they play again, and in a race the row is bad
			m.raise(doubt)
		}
	}
	return nil
}

// players yields the members of the board's latest matches.
func (m *matchImport) players(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		left := maxMembersCompared
		for stored, err := range m.board.api.AllMatches(ctx, laurel.MatchQuery{}) {
			if err != nil {
				yield("", err)
				return
			}
			for _, result := range stored.Results {
				if left--; !yield(result.Member, nil) || left == 0 {
					return
				}
			}
		}
	}
}

// judge returns the board's refusal of a match, once that has been put in the import's period.
func (m *matchImport) judge(ctx context.Context, id string, match *laurel.Match) error {
	now := time.Now()
	if m.Period != "" && m.board.periodOf(ctx, m.board.set.Kinds[0], match.At) != m.Period {
		if !match.At.IsZero() {
			return fmt.Errorf("its date is not in the period %s", m.Period)
		}
		period, err := m.board.set.Named(m.Period, now)
		if err != nil {
			return err
		}
		match.At = period.Start
	}
	valid, err := m.board.set.ValidateMatch(id, match, now)
	if err != nil || !m.Replace || !valid.IsTimed {
		return err
	}
	if m.board.set.Admit(&valid.Match, nil, now) != nil {
		return errors.New("its period is closed or no longer kept, so it could not be put back after --replace")
	}
	return nil
}

// sidesOf makes a side of each row. Where lower is better they get places, since a side's higher score wins.
func (m *matchImport) sidesOf(rows []record) []laurel.Side {
	var results []float64
	for _, r := range rows {
		if !r.Unfinished {
			results = append(results, resultOf(r))
		}
	}
	slices.Sort(results)

	sides := make([]laurel.Side, len(rows))
	for i, r := range rows {
		side := &sides[i]
		switch side.Member = r.Submission.Member; {
		case r.Unfinished:
			side.Finished = new(false)
		case m.table.Board.Order == laurel.OrderAsc:
			ahead, _ := slices.BinarySearch(results, resultOf(r))
			side.Place = ahead + 1
		default:
			side.Score = laurel.Float(resultOf(r))
		}
	}
	return sides
}

// resultOf is a row's score or place, or its time in seconds.
func resultOf(r record) float64 {
	value, _ := number.Column{Kind: number.Float, Clock: true}.Parse(r.Submission.Score.String()) // checkResult has read it
	return number.ToFloat(value)
}

// checkResult finds a fault that is in one side's own cells.
func (m *matchImport) checkResult(r *record) {
	if r.Fault != nil || r.NoResult && !r.Unfinished {
		return
	}
	err := input.Member("member", r.Submission.Member)
	if err == nil && !r.Unfinished {
		score := r.Submission.Score.String()
		_, notWhole := number.Column{Kind: number.Integer}.Parse(score)
		if _, err = (number.Column{Kind: number.Float, Clock: true}).Parse(score); err != nil {
			err = fmt.Errorf("score: %w", err)
		} else if m.table.Place != "" && (notWhole != nil || resultOf(*r) < 1) {
			err = errors.New("score is no place; write a whole number from 1, or DNF")
		}
	}
	if err != nil {
		r.Fault = m.table.Blame(r.Row, err)
	}
}

// write enters one match at a time, since the order of arrival decides between those of one time.
func (m *matchImport) write(ctx context.Context) error {
	names := newNames(m.Import)
	defer names.warn()
	if err := m.announce(ctx); err != nil {
		return m.endWriting(err)
	}
	for _, match := range m.matches {
		if match.onBoard {
			continue
		}
		if err := names.decide(ctx, match.rows); err != nil {
			return m.endWriting(err)
		}
		_, err := persist(ctx, func() (laurel.MatchReceipt, error) { return m.board.api.PutMatch(ctx, match.id, match.Match) })
		switch refusal := refusalIn(err); {
		case err == nil:
			m.report.Applied += len(match.rows)
			err = names.store(ctx, match.rows)
		case refusal != nil && m.table.Match != "":
			return fmt.Errorf("nothing was written: %w", err)
		case refusal != nil:
			m.noteRefusal(&match.rows[0], refusal.Code, refusal.Detail)
			err = nil
		}
		if err != nil {
			return m.endWriting(err)
		}
		m.Progress("Writing", m.report.Applied, m.report.good()-m.report.Repeated)
	}
	return m.endWriting(nil)
}

// announce has the audit list the import, since the board cannot tell its matches from any others.
func (m *matchImport) announce(ctx context.Context) error {
	if m.report.good() == m.report.Repeated {
		return nil
	}
	run := laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Again: newRunName()}} // or next week's would pass for this one
	_, err := persist(ctx, func() (laurel.ImportReceipt, error) { return m.board.api.SubmitImport(ctx, run) })
	return err
}

// refusalIn returns an error that is about one match, and would not stop the next.
func refusalIn(err error) *laurel.Error {
	refusal, ok := errors.AsType[*laurel.Error](err)
	if !ok || !slices.Contains([]string{"invalid", "out_of_range", "no_open_period", "not_entered", "no_attempts_left"}, refusal.Code) {
		return nil
	}
	return refusal
}
