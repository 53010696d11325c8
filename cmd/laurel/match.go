package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/lists"
)

type matchCmd struct {
	Put    matchPutCmd    `cmd:"" help:"Enter a match, or amend the one with this id."`
	Get    matchGetCmd    `cmd:"" help:"Print a match as JSON, which match put --file takes back."`
	List   matchListCmd   `cmd:"" help:"List a board's matches, newest first."`
	Delete matchDeleteCmd `cmd:"" help:"Take back a match."`
}

// namedMatch are the arguments of a command about one match.
type namedMatch struct {
	Board string `arg:"" help:"Id of the board."`
	ID    string `arg:"" help:"Id of the match."`
	remote
}

type matchPutCmd struct {
	namedMatch
	Sides []string `arg:"" optional:"" sep:"none" help:"Each MEMBER=SCORE, or the members alone in order of finish. Join a side's members with +."`

	DNF     []string `name:"dnf" env:"LAUREL_MATCH_DNF" sep:"none" placeholder:"SIDE" help:"A side that did not finish. Repeats."`
	Adjust  []string `env:"LAUREL_MATCH_ADJUST" sep:"none" placeholder:"MEMBER=N" help:"In place of sides: add points, or set a rating. Repeats."`
	File    string   `env:"LAUREL_MATCH_FILE" placeholder:"FILE" help:"In place of sides: the match as JSON; - is standard input. Flags override it."`
	At      string   `env:"LAUREL_MATCH_AT" placeholder:"TIME" help:"When it was played, such as 2026-03-27T18:00:00Z. Default: the time that it had, or now."`
	Weight  string   `env:"LAUREL_MATCH_WEIGHT" placeholder:"1" help:"Multiplies the points, or Elo's k."`
	Segment []string `env:"LAUREL_MATCH_SEGMENT" sep:"none" placeholder:"NAME:VALUE" help:"A segment in which the match also counts. Repeats."`
	Data    string   `env:"LAUREL_MATCH_DATA" placeholder:"JSON" help:"An object to keep with the match."`
	JSON    bool     `help:"Print the server's reply in place of a table."`
}

func (*matchPutCmd) Help() string {
	return "`laurel match put league r1 ana=2 bo=1` enters a score, and `laurel match put series r1 ana bo cy --dnf di` a race. " +
		"Use --file for tied places, a side's own segments or advantage, and ids that have + or = in them."
}

func (c *matchPutCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	m, err := c.match(s)
	if err != nil {
		return err
	}
	receipt, err := api.Board(c.Board).PutMatch(ctx, c.ID, m)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, receipt)
	}
	rules := displayRules(ctx, api, c.Board)
	return printTable(s.out, receipt.Results, []tableColumn[laurel.MatchStanding]{
		{"MEMBER", false, func(r laurel.MatchStanding) string { return r.Member }},
		{"SCORE", true, func(r laurel.MatchStanding) string { return displayScore(rules, r.Score) }},
		{"BEFORE", true, func(r laurel.MatchStanding) string { return displayScore(rules, r.PreviousScore) }},
		{"RANK", true, func(r laurel.MatchStanding) string { return blankIfZero(&r.Rank) }},
		{"WAS", true, func(r laurel.MatchStanding) string { return blankIfZero(&r.PreviousRank) }},
	})
}

func (c *matchPutCmd) match(s *streams) (m laurel.Match, err error) {
	hasResults := len(c.Sides)+len(c.DNF)+len(c.Adjust) > 0
	switch {
	case hasResults == (c.File != ""):
		return m, usageError("give the sides, such as ana=2 bo=1, or --adjust, or else --file")
	case hasResults:
		m, err = c.results()
	default:
		m, err = c.readFile(s)
	}
	at, atErr := parseTime("--at", c.At)
	data, dataErr := parseData(c.Data)
	segments, segmentsErr := parseSegments(c.Segment)
	m.At, m.Weight = cmp.Or(at, m.At), cmp.Or(laurel.Text(c.Weight), m.Weight)
	if data != nil {
		m.Data = data
	}
	if len(segments) > 0 {
		m.Segments = segments
	}
	return m, cmp.Or(err, atErr, dataErr, segmentsErr)
}

func (c *matchPutCmd) results() (m laurel.Match, _ error) {
	for i, text := range c.Sides {
		members, score, hasScore := strings.Cut(text, "=")
		side := laurel.Side{Members: strings.Split(members, "+"), Score: laurel.Text(score)}
		if !hasScore {
			side.Place = i + 1
		}
		m.Sides = append(m.Sides, side)
	}
	for _, members := range c.DNF {
		m.Sides = append(m.Sides, laurel.Side{Members: strings.Split(members, "+"), Finished: new(false)})
	}
	for _, text := range c.Adjust {
		member, score, hasScore := strings.Cut(text, "=")
		if !hasScore {
			return m, usageError(fmt.Sprintf("--adjust: %q is not MEMBER=N, such as ana=-3", text))
		}
		m.Adjust = append(m.Adjust, laurel.Adjustment{Member: member, Score: laurel.Text(score)})
	}
	return m, nil
}

func (c *matchPutCmd) readFile(s *streams) (laurel.Match, error) {
	raw, err := readJSONObject(c.File, s)
	if err != nil {
		return laurel.Match{}, err
	}
	return wire.DecodeMatch(raw, c.ID)
}

type matchGetCmd struct {
	namedMatch
	JSON bool `hidden:""` // the output is always JSON, but a script may ask for it
}

func (c *matchGetCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	m, err := board.Match(ctx, c.ID, laurel.MatchView{})
	if err != nil {
		return err
	}
	return printAsReply(s.out, m)
}

// printAsReply prints a value as the server writes it.
func printAsReply(w io.Writer, value any) error {
	reply, err := wire.Marshal(value)
	if err != nil {
		return err
	}
	return printJSON(w, jsontext.Value(reply))
}

type matchDeleteCmd struct{ namedMatch }

func (c *matchDeleteCmd) Run(ctx context.Context) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	return board.DeleteMatch(ctx, c.ID)
}

type matchListCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote
	Member string   `env:"LAUREL_MATCH_MEMBER" placeholder:"MEMBER" help:"Only this member's, with what each did to them."`
	Limit  rowLimit `default:"100" help:"Matches to show, up to 1000."`
	Cursor string   `env:"LAUREL_MATCH_CURSOR" placeholder:"CURSOR" help:"Go on from an earlier page."`
	JSON   bool     `help:"Print the server's reply in place of a table."`
}

func (c *matchListCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	page, err := board.Matches(ctx, laurel.MatchQuery{Member: c.Member, Paging: laurel.Paging{Limit: int(c.Limit), Cursor: c.Cursor}})
	if err != nil {
		return err
	}
	if c.JSON {
		return printAsReply(s.out, struct {
			Matches    []laurel.StoredMatch `json:"matches"`
			NextCursor string               `json:"next_cursor,omitzero"`
		}{page.Items, page.NextCursor})
	}
	switch {
	case page.NextCursor != "":
		defer fmt.Fprintf(s.err, "Older matches follow with --cursor %s\n", printable(page.NextCursor))
	case len(page.Items) == 0:
		fmt.Fprintln(s.err, "There are no such matches.")
	}
	return printTable(s.out, page.Items, []tableColumn[laurel.StoredMatch]{
		{"ID", false, func(m laurel.StoredMatch) string { return m.ID }},
		{"AT", false, func(m laurel.StoredMatch) string { return m.At.Format(time.RFC3339) }},
		{"CHANGE", true, func(m laurel.StoredMatch) string { return c.outcomeIn(m).Change.String() }},
		{"SCORE", true, func(m laurel.StoredMatch) string { return c.outcomeIn(m).Score.String() }},
		{"RESULT", false, summaryOf},
	})
}

func (c *matchListCmd) outcomeIn(m laurel.StoredMatch) laurel.MatchOutcome {
	for _, result := range m.Results {
		if result.Member == c.Member {
			return result.MatchOutcome
		}
	}
	return laurel.MatchOutcome{}
}

// summaryOf writes a match's first few sides on one line.
func summaryOf(m laurel.StoredMatch) string {
	const shown = 4
	parts := lists.Map(m.Sides, describeSide)
	for _, a := range m.Adjust {
		parts = append(parts, "adjust "+describeSide(laurel.Side{Member: a.Member, Unnamed: a.Unnamed, Score: a.Score}))
	}
	if more := len(parts) - shown; more > 0 {
		parts = append(parts[:shown], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

func describeSide(side laurel.Side) string {
	members := side.Members
	if side.Member != "" {
		members = []string{side.Member}
	}
	for range side.Unnamed {
		members = append(members, "?")
	}
	names := strings.Join(members, "+")
	switch {
	case side.Place != 0:
		return strconv.Itoa(side.Place) + ". " + names
	case side.Score.IsZero():
		return names + " DNF"
	}
	return names + " " + side.Score.String()
}
