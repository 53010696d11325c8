package rules

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
)

// frameGrace is how long a frame stays live beyond its time, for servers whose clocks differ.
const frameGrace = time.Minute

// frameLead is how long before the turn the next frame goes live, and so how long its build may take. Outside that time
// a window has one live frame, which costs one more row for each write.
var frameLead = map[calendar.Kind]time.Duration{calendar.Hour: 30 * time.Minute, calendar.Day: 3 * time.Hour}

// neededFrames returns the frames that must be live and ready, the running ones first.
func (s *Set) neededFrames(now time.Time) []*Period {
	var running, next []*Period
	for _, window := range s.Windows {
		frame := s.FrameAt(window, now)
		running = append(running, frame)
		if frame.End.Sub(now) <= frameLead[window.Unit] {
			next = append(next, s.FrameAt(window, frame.End))
		}
	}
	return append(running, next...)
}

// FramesDue returns the frames that should be live by now. Those that are not live yet have no tag.
func (s *Set) FramesDue(now time.Time) (due []FrameState) {
	needed := s.neededFrames(now)
	neededSoon := s.neededFrames(now.Add(frameGrace))
	for _, state := range s.Progress.Frames {
		i := slices.IndexFunc(s.Frames, func(p *Period) bool { return p.Frame.FrameState == state })
		frame := s.Frames[i]
		hasJustEnded := state.Ready && !now.Before(frame.End) && now.Sub(frame.End) < frameGrace
		isBuiltFrom := slices.ContainsFunc(needed, func(p *Period) bool { return !p.IsReady() && p.takesOverFrom(frame) })
		if hasJustEnded || isBuiltFrom || slices.Contains(needed, frame) || slices.Contains(neededSoon, frame) {
			due = append(due, state)
		}
	}
	for _, frame := range needed {
		if !frame.Frame.IsLive() {
			due = append(due, frame.Frame.FrameState)
		}
	}
	return due
}

// FrameToBuild returns the most urgent of the frames that are needed and not ready, or nil. It may not be live yet.
func (s *Set) FrameToBuild(now time.Time) *Period {
	for _, frame := range s.neededFrames(now) {
		if !frame.IsReady() {
			return frame
		}
	}
	return nil
}

// WindowsAreDue reports whether a frame is waiting to go live, to be built or to be retired.
func (s *Set) WindowsAreDue(now time.Time) bool {
	return s.FrameToBuild(now) != nil || !slices.Equal(s.FramesDue(now), s.Progress.Frames)
}

// CheckWindowsReady fails with a [WaitError] while a running window is being built.
func (s *Set) CheckWindowsReady(now time.Time) error {
	for _, window := range s.Windows {
		if frame := s.FrameAt(window, now); !frame.IsReady() {
			return WaitFor(WindowBuild{frame.ID})
		}
	}
	return nil
}

// IsHeldByWindow reports whether deleting a period, and with it all earlier ones of its kind, would take a part from a
// live frame.
func (s *Set) IsHeldByWindow(p *Period) bool {
	return slices.ContainsFunc(s.Frames, func(frame *Period) bool { return p.Kind == frame.Frame.Unit && p.ID >= frame.Frame.firstID })
}

// windowDeadlines returns the moments around now at which [Set.FramesDue] changes.
func (s *Set) windowDeadlines(now time.Time) (deadlines []time.Time) {
	for _, window := range s.Windows {
		running, _ := s.Calendar.At(window.Unit, now, nil)
		deadlines = append(deadlines, running.Start.Add(frameGrace), running.End.Add(-frameLead[window.Unit]), running.End.Add(frameGrace))
	}
	return deadlines
}
