package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const maxWindows = 3

var rollingWindows = feature{
	used:      func(r *laureltype.Rules) bool { return slices.ContainsFunc(r.Periods, isWindow) },
	check:     checkWindows,
	conflicts: windowConflicts,
	compile:   (*Set).compileWindows,
}

// isWindow reports whether a kind of period is meant to be a rolling window, well written or not.
func isWindow(kind laureltype.PeriodKind) bool {
	return strings.HasPrefix(string(kind), calendar.WindowPrefix)
}

// checkPeriodKind leaves windows to their feature.
func checkPeriodKind(field string, kind laureltype.PeriodKind) error {
	if isWindow(kind) || slices.Contains(periodKinds, kind) {
		return nil
	}
	return fault.Invalid(field, `%s is %s; use one of: %s, or a rolling window such as "last:7d"`, field, fault.Quote(string(kind)), fault.List(periodKinds))
}

func checkWindows(r *laureltype.Rules) error {
	for i, kind := range r.Periods {
		_, isValid := calendar.ParseLength(string(kind))
		if isWindow(kind) && !isValid {
			field := input.Item("periods", i)
			return fault.Invalid(field, "%s is %s; a rolling window is last:%[3]dd to last:%[4]dd, or last:%[3]dh to last:%[5]dh",
				field, fault.Quote(string(kind)), calendar.MinWindow, calendar.MaxWindowDays, calendar.MaxWindowHours)
		}
	}
	if count := len(windowsOf(r)); count > maxWindows {
		return fault.Invalid("periods", "periods has %d rolling windows, and the limit is %d; leave some out", count, maxWindows)
	}
	return nil
}

func windowConflicts(r *laureltype.Rules) (conflicts []conflict) {
	combines := r.Rollup || r.Operator == laureltype.OperatorSum || r.Operator == laureltype.OperatorBest
	for _, window := range windowsOf(r) {
		unit := laureltype.PeriodKind(window.Unit.String())
		keep, isLimited := r.Keep[unit]
		subject := fmt.Sprintf("the window %q in periods", window)
		conflicts = append(conflicts, []conflict{
			{!combines, "periods", fmt.Sprintf(`%s cannot go with operator %q; use "sum" or "best", or rollup`, subject, r.Operator)},
			{r.Capacity != 0, "periods", fmt.Sprintf("%s cannot go with capacity, which forgets %ss; leave one out", subject, unit)},
			{!slices.Contains(r.Periods, unit), "periods", fmt.Sprintf("%s is made of %ss, but periods lacks %[2]q; add it there", subject, unit)},
			{isLimited && keep < window.Count-1, "keep." + string(unit),
				fmt.Sprintf("%s needs %d past %ss, but keep.%[3]s is %d; raise it", subject, window.Count-1, unit, keep)},
		}...)
	}
	return conflicts
}

func windowsOf(r *laureltype.Rules) (windows []calendar.Length) {
	for _, kind := range r.Periods {
		if window, isValid := calendar.ParseLength(string(kind)); isValid {
			windows = append(windows, window)
		}
	}
	return windows
}

// CheckNotWindow refuses the name of one of the board's rolling windows as the period of a change, such as "a like".
// The empty name is the board's first kind.
func (s *Set) CheckNotWindow(name, change string) error {
	if name == "" {
		name = string(s.Rules.Periods[0])
	}
	window, isOwn := s.windowNamed(name)
	if !isOwn {
		return nil
	}
	return fault.Invalid("period", "period %q is a rolling window, which follows its %ss, so %s cannot name it; name one of those instead",
		name, window.Unit, change)
}

// HasWindow reports whether a name is that of one of the board's rolling windows.
func (s *Set) HasWindow(name string) bool {
	_, isOwn := s.windowNamed(name)
	return isOwn
}

func (s *Set) windowNamed(name string) (calendar.Length, bool) {
	if len(s.Windows) == 0 {
		return calendar.Length{}, false
	}
	window, isValid := calendar.ParseLength(name)
	return window, isValid && slices.Contains(s.Windows, window)
}
