package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Limits on a match.
const (
	MaxRaceMembers  = 5000 // under points
	MaxRatedMembers = 100

	maxMatchEntries = 100_000 // its members, each counted once for every ranking

	// maxMatchBytes leaves room in a row for every member to be replaced by an alias.
	maxMatchBytes = 900 << 10
)

var (
	weights    = interval{1e-6, 1e6}
	sideScores = interval{-1e12, 1e12}
)

// SentMatch is a valid match that has no place in the order of play yet. Its unnamed members are the empty alias.
type SentMatch struct {
	match.Match
	IsTimed bool // it was sent with a time
}

// CheckMatchID checks the id in a call about one match.
func (s *Set) CheckMatchID(id string) error { return cmp.Or(s.CheckMatches(), input.Member("id", id)) }

// ValidateMatch checks what a caller sent.
func (s *Set) ValidateMatch(id string, sent *laureltype.Match, now time.Time) (valid *SentMatch, err error) {
	if err := s.CheckMatchID(id); err != nil {
		return nil, err
	}
	valid = &SentMatch{Match: match.Match{ID: id}, IsTimed: !sent.At.IsZero()}
	if valid.IsTimed {
		if valid.At, err = ParseAt(sent.At, now); err != nil {
			return nil, err
		}
	}
	if valid.Data, err = input.Data(sent.Data); err != nil {
		return nil, err
	}
	if valid.Segments, err = s.namedSegments(sent.Segments); err != nil {
		return nil, err
	}
	check := matchCheck{Set: s, system: systemOf(s.Rules.Matches), sent: sent, valid: &valid.Match}
	if err := check.run(); err != nil {
		return nil, err
	}
	return valid, nil
}

// namedSegments leaves out the whole board.
func (s *Set) namedSegments(given laureltype.Segments) ([]string, error) {
	segments, err := s.segmentsOf(given)
	if err != nil || len(segments) == 1 {
		return nil, err
	}
	return segments[1:], nil
}

// matchCheck checks the sides of one match, and fills them in.
type matchCheck struct {
	*Set
	system *system
	sent   *laureltype.Match
	valid  *match.Match

	field   string // "sides" or "adjust"
	seen    map[string]bool
	members int
	entries int
}

func (c *matchCheck) run() (err error) {
	c.seen = map[string]bool{}
	if len(c.sent.Adjust) > 0 {
		err = c.checkAdjustments()
	} else {
		err = c.checkSides()
	}
	if err != nil {
		return err
	}
	if c.entries > maxMatchEntries {
		return fault.Invalid("segments", "the match would change %d entries, and the limit is %d; send fewer segments", c.entries, maxMatchEntries)
	}
	if size := len(c.valid.Content().Value); size > maxMatchBytes {
		return fault.Invalid(c.field, "the match takes %d bytes to store, and the limit is %d; use shorter ids and segments", size, maxMatchBytes)
	}
	return c.checkWeight()
}

func (c *matchCheck) checkWeight() (err error) {
	c.valid.Weight = 1
	if c.sent.Weight.IsZero() {
		return nil
	}
	if c.valid.Weight, err = weights.parse("weight", c.sent.Weight); err != nil || c.valid.Weight == 1 {
		return err
	}
	switch {
	case c.valid.IsAdjustment():
		return fault.Invalid("weight", "an adjustment has no weight; leave it out")
	case !c.system.takesWeight:
		return c.errNotTaken("weight")
	}
	return nil
}

func (c *matchCheck) errNotTaken(field string) error {
	return fault.Invalid(field, "%s does not go with system %s; leave it out", field, c.system.name)
}

func (c *matchCheck) checkSides() error {
	c.field = "sides"
	switch count := len(c.sent.Sides); {
	case count < 2:
		return fault.Invalid("sides", "sides has %d items; send two or more, or send adjust", count)
	case count > 2 && c.system.needsTwoSides:
		return fault.Invalid("sides", "sides has %d items, and system %s is for two", count, c.system.name)
	}
	for i := range c.sent.Sides {
		if err := c.checkSide(&c.sent.Sides[i]); err != nil {
			return c.within(i, err)
		}
	}
	has := func(kind match.Kind) int {
		return slices.IndexFunc(c.valid.Sides, func(side match.Side) bool { return side.Kind == kind })
	}
	if scored, placed := has(match.Scored), has(match.Placed); scored >= 0 && placed >= 0 {
		return fault.Invalid(input.Item("sides", max(scored, placed)), "sides[%d] has a score and sides[%d] a place; give every side the same one of them", scored, placed)
	}
	return nil
}

// within puts a side's path before its fault, unless there are too many sides.
func (c *matchCheck) within(side int, err error) error {
	if fault.Of(err).Field == c.field {
		return err
	}
	return fault.Within(input.Item(c.field, side), err)
}

func (c *matchCheck) checkSide(sent *laureltype.Side) (err error) {
	var side match.Side
	if side.Members, err = c.membersOf(sent.Member, sent.Members, sent.Unnamed); err != nil {
		return err
	}
	if len(side.Members) > 1 && c.system.needsLoneMembers {
		return fault.Invalid("members", `under system %s a side is one member; "openskill" rates teams`, c.system.name)
	}
	if side.Kind, side.Value, err = c.resultOf(sent); err != nil {
		return err
	}
	if !sent.Advantage.IsZero() {
		if side.Advantage, err = anyAmount.parse("advantage", sent.Advantage); err != nil {
			return err
		}
		if side.Advantage != 0 && !c.system.takesAdvantage {
			return c.errNotTaken("advantage")
		}
	}
	return c.add(side, sent.Segments)
}

func (c *matchCheck) resultOf(sent *laureltype.Side) (match.Kind, float64, error) {
	hasScore, hasPlace, isUnfinished := !sent.Score.IsZero(), sent.Place != 0, sent.Finished != nil && !*sent.Finished
	switch {
	case hasScore && hasPlace, isUnfinished && (hasScore || hasPlace):
		return 0, 0, fault.Invalid("", `the side has two results; send one of score, place and "finished": false`)
	case hasScore:
		score, err := c.parseSideScore(sent.Score)
		return match.Scored, score, err
	case hasPlace:
		return match.Placed, float64(sent.Place), input.Range("place", sent.Place, 1, maxCapacity)
	case isUnfinished:
		return match.Unfinished, 0, nil
	}
	return 0, 0, fault.Invalid("", `the side has no result; send a score, a place from 1, or "finished": false`)
}

// parseSideScore applies min_score and max_score to the only scores that a board of matches is sent.
func (s *Set) parseSideScore(sent laureltype.Number) (float64, error) {
	score, err := sideScores.parse("score", sent)
	switch least, most := s.Rules.MinScore, s.Rules.MaxScore; {
	case err != nil:
	case !least.IsZero() && score < least.Float64():
		err = fault.In("score", laureltype.ErrOutOfRange, "score %s is below the board's min_score of %s", sent, least)
	case !most.IsZero() && score > most.Float64():
		err = fault.In("score", laureltype.ErrOutOfRange, "score %s is above the board's max_score of %s", sent, most)
	}
	return score, err
}

func (c *matchCheck) checkAdjustments() error {
	c.field = "adjust"
	if len(c.sent.Sides) > 0 {
		return fault.Invalid("adjust", "adjust and sides cannot go together; send them as two matches")
	}
	for i := range c.sent.Adjust {
		if err := c.checkAdjustment(&c.sent.Adjust[i]); err != nil {
			return c.within(i, err)
		}
	}
	return nil
}

func (c *matchCheck) checkAdjustment(sent *laureltype.Adjustment) (err error) {
	side := match.Side{Kind: match.Adjusted}
	if side.Members, err = c.membersOf(sent.Member, nil, sent.Unnamed); err != nil {
		return err
	}
	if len(side.Members) > 1 {
		return fault.Invalid("unnamed", "an adjustment is of one member; send member, or unnamed as 1")
	}
	if side.Value, err = anyAmount.parse("score", sent.Score); err != nil {
		return err
	}
	if !sent.Deviation.IsZero() {
		if !c.system.measuresDeviation {
			return c.errNotTaken("deviation")
		}
		if side.Deviation, err = aboveZero.parse("deviation", sent.Deviation); err != nil {
			return err
		}
	}
	return c.add(side, sent.Segments)
}

// membersOf returns a side's members, the unnamed ones last.
func (c *matchCheck) membersOf(one string, several []string, unnamed int) ([]string, error) {
	if one != "" && len(several) > 0 {
		return nil, fault.Invalid("members", "member and members cannot go together; send one of them")
	}
	members := slices.Clone(several)
	isOne := len(several) == 0 && (one != "" || unnamed == 0)
	if isOne {
		members = []string{one}
	}
	if err := cmp.Or(input.Range("unnamed", unnamed, 0, MaxRaceMembers), c.count(len(members)+unnamed)); err != nil {
		return nil, err
	}
	for i, member := range members {
		field := "member"
		if !isOne {
			field = input.Item("members", i)
		}
		if err := input.Member(field, member); err != nil {
			return nil, err
		}
		if c.seen[member] {
			return nil, fault.Invalid(field, "member %s is in the match twice; name each member once", fault.Quote(member))
		}
		c.seen[member] = true
	}
	return append(members, slices.Repeat([]string{match.Alias("")}, unnamed)...), nil
}

func (c *matchCheck) count(members int) error {
	limit := MaxRaceMembers
	if c.system.style == match.Ladder {
		limit = MaxRatedMembers
	}
	if c.members += members; c.members > limit {
		return fault.Invalid(c.field, "%s has more than %d members, which is the limit under system %s", c.field, limit, fault.Quote(string(c.Rules.Matches.System)))
	}
	return nil
}

func (c *matchCheck) add(side match.Side, segments laureltype.Segments) (err error) {
	if side.Segments, err = c.namedSegments(segments); err != nil {
		return err
	}
	rankings := len(c.Kinds) * (1 + len(c.valid.SegmentsOf(&side)))
	if rankings > MaxRankings {
		return fault.Invalid("segments", "the side would count in %d rankings, and the limit is %d; send fewer segments", rankings, MaxRankings)
	}
	c.entries += rankings * len(side.Members)
	c.valid.Sides = append(c.valid.Sides, side)
	return nil
}
