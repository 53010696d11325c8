package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

// roundedID is what a spreadsheet makes of a long number. Importing it would merge different members.
var roundedID = regexp.MustCompile(`^\d[.,]\d+E\+\d\d$`)

// spreadsheetError is what a spreadsheet saves in place of a value that it could not work out.
var spreadsheetError = regexp.MustCompile(`^(#(N/A|NV|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|VALEUR!|¡REF!|¡VALOR!|N/D)|Err:\d{3})$`)

// fill puts a field's value in its place in a row.
func (s *Sheet) fill(r *Row, f field) (err error) {
	to := &r.Submission
	switch {
	case f.Text == "":
		return errNoValue
	case f.Kind == tabular.Uncalculated:
		return fmt.Errorf("the formula %s has no saved result; open the workbook in a spreadsheet, and save it", tabular.Quote(f.Text))
	case f.Kind == tabular.Failed, s.byHand() && strings.ContainsAny(f.Text[:1], "#E") && spreadsheetError.MatchString(f.Text):
		return fmt.Errorf("%s is a spreadsheet's error, not a value", tabular.Quote(f.Text))
	case f.Rounded && (f.role == roleMember || f.role == roleID || f.role == roleSegment):
		return errRoundedID(f.Text)
	case f.Kind == tabular.JSON && f.role <= roleTiebreak:
		return fmt.Errorf("%s is not a single value", tabular.Quote(f.Text))
	}
	switch f.role {
	case roleMember:
		to.Member, err = s.identifier(f)
	case roleID:
		to.ID, err = s.identifier(f)
	case roleScore:
		to.Score, err = s.number(f)
	case roleTiebreak:
		if to.Tiebreaks == nil {
			to.Tiebreaks = map[string]laurel.Number{}
		}
		to.Tiebreaks[f.name], err = s.number(f)
	case roleAt:
		to.At, err = s.time(f.Text, s.dateOrder)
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

func (s *Sheet) fillProfile(r *Row, f field) error {
	r.Profile = cmp.Or(r.Profile, &laurel.Profile{})
	if f.role == roleName {
		r.Profile.Name = s.text(f)
	} else if json.Unmarshal([]byte(f.Text), r.Profile) != nil {
		return fmt.Errorf("%s is not a profile", tabular.Quote(f.Text))
	}
	return r.Profile.Validate()
}

func (s *Sheet) identifier(f field) (string, error) {
	if s.byHand() && strings.Contains(f.Text, "E+") && roundedID.MatchString(f.Text) {
		return "", errRoundedID(f.Text)
	}
	return s.text(f), nil
}

func errRoundedID(text string) error {
	return fmt.Errorf("%s is an id that a spreadsheet has rounded; format the column as text and enter the ids again", tabular.Quote(text))
}

// text undoes what a CSV export does to text that looks like a formula. It returns a copy, since whoever kept a part of
// a line would keep all of it in memory.
func (s *Sheet) text(f field) string {
	if s.exported && s.table.Separator != 0 {
		return strings.Clone(tabular.Restore(f.Text))
	}
	return strings.Clone(f.Text)
}

func (s *Sheet) time(text string, order spelling.Reading) (time.Time, error) {
	date, ok := spelling.ParseDate(text, order)
	if !ok || date.Time.IsZero() { // the zero time would mean now
		return time.Time{}, fmt.Errorf("%s is not a date; write it like 2026-03-27, 2026-03-27 14:30 or 2026-03-27T14:30:00+01:00", tabular.Quote(text))
	}
	if s.table.SerialOffset != 0 && spelling.IsSerialDate(text) {
		date.Time = date.Time.Add(s.table.SerialOffset)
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
