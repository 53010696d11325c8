package transfer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/spelling"
	"github.com/laurelrank/laurel/internal/tabular"
)

var errNoValue = errors.New("there is no value")

// roundedID is what a spreadsheet makes of a long number. Importing it would merge different members.
var roundedID = regexp.MustCompile(`^\d[.,]\d+E\+\d\d$`)

// fill puts a field's value in its place in a record.
func (s *fileSource) fill(r *record, f field) (err error) {
	to := &r.submission
	switch {
	case f.Text == "":
		return errNoValue
	case f.Kind == tabular.JSON && f.role <= roleTiebreak:
		return fmt.Errorf("%s is not a single value", tabular.Quote(f.Text))
	}
	switch f.role {
	case roleMember:
		if to.Member = s.text(f); s.byHand() && roundedID.MatchString(f.Text) {
			return fmt.Errorf("%s is an id that a spreadsheet has rounded; format the column as text and enter the ids again", tabular.Quote(f.Text))
		}
	case roleScore:
		to.Score, err = s.number(f)
	case roleTiebreak:
		if to.Tiebreaks == nil {
			to.Tiebreaks = map[string]laurel.Number{}
		}
		to.Tiebreaks[f.name], err = s.number(f)
	case roleAt:
		to.At, err = s.time(f)
	case roleSegment:
		values := []string{s.text(f)}
		if f.Kind == tabular.JSON && json.Unmarshal([]byte(f.Text), &values) != nil {
			return fmt.Errorf("%s is not a string or a list of strings", tabular.Quote(f.Text))
		}
		addSegment(to, f.name, values...)
	case roleData:
		to.Data = []byte(f.Text)
	case roleName, roleProfile:
		return s.fillProfile(r, f)
	default:
		return fmt.Errorf("%s is not an object", tabular.Quote(f.Text))
	}
	return err
}

func (s *fileSource) fillProfile(r *record, f field) error {
	r.profile = cmp.Or(r.profile, &laurel.Profile{})
	if f.role == roleName {
		r.profile.Name = s.text(f)
	} else if json.Unmarshal([]byte(f.Text), r.profile) != nil {
		return fmt.Errorf("%s is not a profile", tabular.Quote(f.Text))
	}
	return r.profile.Validate()
}

func (s *fileSource) text(f field) string {
	if s.exported {
		return tabular.Restore(f.Text)
	}
	return f.Text
}

func (s *fileSource) number(f field) (laurel.Number, error) {
	text, ok := readNumber(f.Cell, s.numberColumn(f.slot).mark)
	switch {
	case ok:
		return laurel.Text(text), nil
	case spelling.NumberReadings(f.Text) != 0:
		return laurel.Number{}, fmt.Errorf("%s is not a number under the --decimal-mark given", tabular.Quote(f.Text))
	}
	return laurel.Number{}, fmt.Errorf("%s is not a number, or a time like 2:09:43", tabular.Quote(f.Text))
}

func (s *fileSource) time(f field) (time.Time, error) {
	date, ok := spelling.ParseDate(f.Text, s.dateOrder)
	if !ok || date.Time.IsZero() { // the zero time would mean now
		return time.Time{}, fmt.Errorf("%s is not a date; write it like 2026-03-27, 2026-03-27 14:30 or 2026-03-27T14:30:00+01:00", tabular.Quote(f.Text))
	}
	return s.clock.instant(date)
}

// boardClock places dates that name no zone in a board's.
type boardClock struct {
	zone     *time.Location
	dayStart time.Duration
}

func newBoardClock(rules laurel.Rules) (boardClock, error) {
	zone, err := calendar.LoadZone(cmp.Or(rules.Timezone, "UTC"))
	if err != nil {
		return boardClock{}, err
	}
	start, err := time.Parse("15:04", cmp.Or(rules.DayStart, "00:00"))
	return boardClock{zone, sinceMidnight(start)}, err
}

// instant takes a date alone as the start of the board's day, so that it counts in the day that it names.
func (c boardClock) instant(date spelling.Date) (time.Time, error) {
	wall := date.Time
	if date.Precision == spelling.WholeDay {
		wall = wall.Add(c.dayStart)
	}
	if date.Precision == spelling.Instant || c.zone == time.UTC {
		return wall, nil
	}
	// A day that begins at this time begins at the instant wanted, also where the clocks skip or repeat it.
	day, err := calendar.New(c.zone, sinceMidnight(wall), time.Monday, nil).Resolve(wall.Format(time.DateOnly), wall)
	return day.Start.Add(time.Duration(wall.Nanosecond())), err
}

func sinceMidnight(t time.Time) time.Duration {
	hour, minute, second := t.Clock()
	return time.Duration((hour*60+minute)*60+second) * time.Second
}
