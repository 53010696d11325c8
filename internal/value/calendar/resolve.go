package calendar

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ErrNotFound is wrapped by the error for a well-formed name that refers to no period.
var ErrNotFound = errors.New("not found")

// reference is a period as users write it.
type reference struct {
	kind     Kind
	relative bool
	steps    int    // back from the current period, if relative
	serial   int64  // if neither relative nor a season
	length   Length // if a window
}

func parseReference(text string) (reference, bool) {
	if name, ok := strings.CutPrefix(text, seasonPrefix); ok {
		return reference{kind: Season}, name != ""
	}
	if strings.HasPrefix(text, WindowPrefix) {
		length, ok := ParseLength(text)
		return reference{kind: Window, length: length}, ok
	}
	name, count, stepped := strings.Cut(text, "-")
	kind, relative := ParseKind(name)
	if !relative {
		kind, serial, ok := parseID(text)
		return reference{kind: kind, serial: serial}, ok
	}
	if !stepped {
		return reference{kind: kind, relative: true}, true
	}
	steps, err := strconv.ParseUint(count, 10, 64)
	ok := kind != All && (err == nil || errors.Is(err, strconv.ErrRange))
	return reference{kind: kind, relative: true, steps: int(min(steps, math.MaxInt32))}, ok
}

// KindOf returns the kind of period that [Calendar.Resolve] would find for text, or false if text is malformed.
func KindOf(text string) (Kind, bool) {
	ref, ok := parseReference(text)
	return ref.kind, ok
}

// Resolve returns the period that text refers to: by its id, by a kind for the current one, or by a kind and a
// step back, as in "day-1". An error reads well after the word "period".
func (c *Calendar) Resolve(text string, now time.Time) (Period, error) {
	ref, ok := parseReference(text)
	switch {
	case !ok:
		return Period{}, fmt.Errorf("%.64q is not a period; write an id (all, 2026-03-27T14Z, 2026-03-27, 2026-W13, "+
			"2026-03, 2026, season:winter), a kind (day), a kind and a step back (day-1), or a rolling window (last:7d)", text)
	case ref.kind == Window:
		return c.WindowAt(ref.length, now), nil
	case ref.relative:
		if period, ok := c.Back(ref.kind, now, ref.steps); ok {
			return period, nil
		}
		return Period{}, fmt.Errorf("%.64q was %w: no such %s has begun", text, ErrNotFound, ref.kind)
	case ref.kind == Season:
		for _, season := range c.seasons {
			if season.ID == text {
				return season, nil
			}
		}
		return Period{}, fmt.Errorf("%.64q was %w among the board's seasons", text, ErrNotFound)
	}
	return c.period(ref.kind, ref.serial), nil
}
