package match

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/rating"
)

func side(member string, kind Kind, value float64, segments ...string) Side {
	return Side{Members: []string{member}, Kind: kind, Value: value, Segments: segments}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v\nwant %#v", got, want)
	}
}

// The bytes are part of the stored format.
func TestStoredForms(t *testing.T) {
	m := &Match{ID: "m", At: 1, Serial: 2, Weight: 2, Segments: []string{"a:b"}, Data: "{}", LeftOut: []Scope{{"p/", "c:d"}}, Sides: []Side{
		{Members: []string{"x", Alias("y")}, Value: 2, Advantage: 2}, {Members: []string{"z"}, Segments: []string{"c:d"}, Kind: Unfinished, Deviation: 2},
	}}
	const storedMatch = "\x80\x00\x00\x00\x00\x00\x00\x01\x80\x00\x00\x00\x00\x00\x00\x02" + "\x04" +
		"\x04\x02x\x04\x01y\x00\x00\x80\x01\x80\x01\x00" + "\x02\x02z\x02\x06c:d\x04\x00\x00\x80\x01" + "\x80\x01\x02\x06a:b\x04{}\x02\x04p/\x06c:d"
	equal(t, m.Content().Value, storedMatch)
	decoded, err := Decode(store.Row{Key: "m", Content: store.Listing(storedMatch)})
	equal(t, decoded, m)
	equal(t, err, nil)

	step := Step{Member: "x", Match: "m", Place: 3, Before: 2, State: State{
		Record: Record{Played: 6, Won: 1, Drawn: 2, Lost: 3, Adjustments: 4, Scored: 5, For: 2, Finishes: [CountedPlaces]int{1, 0, 2}},
		Rating: rating.Rating{Mean: 2, Volatility: 2}, Hauls: []Haul{{2, 6}}, At: 1,
	}}
	const storedStep = "\x02m\x06\x80\x01" + "\x0c\x02\x04\x08\x0a" + "\x80\x01\x00\x80\x01\x00\x80\x01" + "\x06\x02\x00\x04" + "\x02\x80\x01\x0c"
	equal(t, step.Content().Value, storedStep)
	key := layout.StepKey("x", "c:d", m.Position())
	decodedStep, err := DecodeStep(store.Row{Key: key, Content: store.Listing(storedStep)})
	equal(t, decodedStep, step)
	equal(t, err, nil)

	for size := range len(storedMatch) {
		_, err := Decode(store.Row{Key: "m", Content: store.Listing(storedMatch[:size])})
		equal(t, errors.Is(err, ErrDamaged), true)
	}
	for size := range len(storedStep) {
		_, err := DecodeStep(store.Row{Key: key, Content: store.Listing(storedStep[:size])})
		equal(t, errors.Is(err, ErrDamaged), true)
	}
}

// describe writes heats as "sex:F ana=1 di=2", with an equals sign doubled for a tie.
func describe(heats []Heat) (lines []string) {
	for _, heat := range heats {
		words := []string{heat.Segment}
		for _, e := range heat.Entrants {
			words = append(words, fmt.Sprint(e.Members[0], map[bool]string{false: "=", true: "=="}[e.IsTied], e.Place))
		}
		lines = append(lines, strings.TrimSpace(strings.Join(words, " ")))
	}
	return lines
}

func TestHeats(t *testing.T) {
	race := &Match{Segments: []string{"cup:a"}, Sides: []Side{
		side("ed", Unfinished, 0, "sex:F"), side("bo", Placed, 2, "sex:M", "club:red"), side("ana", Placed, 7, "sex:F"),
		side("cy", Placed, 7, "cup:a"), side("di", Placed, 8, "sex:F", "club:red"),
	}}
	const whole = "ed=5 bo=1 ana==2 cy==2 di=4"
	series, ladder := &Scoring{Style: Series, Teams: []string{"club"}}, &Scoring{Style: Ladder}
	equal(t, describe(series.Heats(race)), []string{whole, "club:red bo=1 di=4", "cup:a " + whole, "sex:F ed=3 ana=1 di=2", "sex:M bo=1"})
	equal(t, describe(ladder.Heats(race)), []string{whole, "club:red bo=1 di=2", "cup:a " + whole, "sex:F ed=3 ana=1 di=2"})

	scored := &Match{Sides: []Side{side("ana", Scored, -1), side("bo", Unfinished, 0), side("cy", Scored, 0.5)}}
	equal(t, describe(ladder.Heats(scored)), []string{"ana=2 bo=3 cy=1"})
}

func TestPointsComeOffWithoutATrace(t *testing.T) {
	s := &Scoring{System: rating.League{Win: 0.1, Draw: 0.7}, Style: League, Best: 2, Decimals: 9}
	stepOf := func(weight, goals float64) *Step {
		m := &Match{Weight: weight, Sides: []Side{side("ana", Scored, goals), side("bo", Scored, 0.1)}}
		return &s.Play(&s.Heats(m)[0], nil)[0]
	}
	two := s.With(s.With(s.Start(), stepOf(1, 0.2)), stepOf(2, 0.3))
	equal(t, s.Score(&two), 300_000_000)

	third := stepOf(1.0/3, 0.1)
	three := s.With(two, third)
	equal(t, s.Score(&three), 433_333_333)
	equal(t, s.Dropped(&three), []Haul{{1e8, 1}})
	equal(t, s.Without(three, third), two)
}

func TestARatingNeverRunsAway(t *testing.T) {
	s := &Scoring{System: rating.Elo{Newcomer: maxRating, K: 32}}
	m := &Match{Weight: 1, Sides: []Side{side("ana", Placed, 1), side("bo", Placed, 2)}}
	steps := s.Play(&s.Heats(m)[0], func(string) State { return s.Start() })
	equal(t, []float64{steps[0].Rating.Mean, steps[1].Rating.Mean}, []float64{maxRating, maxRating - 16})
}
