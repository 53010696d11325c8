package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// A rolling window is stored as a series of frames: one for each day or hour that it runs in. A frame is a period with
// rankings of its own. The board's progress lists the frames that are live, which every write keeps in step.

// Frame is what the period of a rolling window has besides its bounds.
type Frame struct {
	FrameState
	Unit  calendar.Kind
	Parts []*Period // its days or hours, oldest first; nil unless it is live

	// Previous is the frame that it takes over from, if that is live and ready.
	Previous *Period

	firstID string // of its parts
}

// FrameState is what [Progress] holds of a live frame.
type FrameState struct {
	Window string `json:"window"` // such as last:7d
	Last   string `json:"last"`   // the id of its last part

	// Tag is random and is part of its tables' names. So a frame that is made again starts empty, and finds no stale
	// rows.
	Tag string `json:"tag"`

	// Ready says that every member has been entered, so that it may be read. Until then some entries are missing.
	Ready bool `json:"ready,omitzero"`
}

// FramesPrefix begins the names of the tables of all frames.
var FramesPrefix = layout.KindPrefix(calendar.Window.String())

// frameSeparator joins a frame's window, last part and tag in the names of its tables.
const frameSeparator = "@"

// IsLive reports whether writes keep the frame in step.
func (f *Frame) IsLive() bool { return f.Parts != nil }

// Holds reports whether a period is one of the frame's parts.
func (f *Frame) Holds(p *Period) bool { return p.Kind == f.Unit && p.ID >= f.firstID && p.ID <= f.Last }

// takesOverFrom reports whether a frame is the one that follows a live and ready one.
func (p *Period) takesOverFrom(earlier *Period) bool {
	return earlier.ID == p.ID && earlier.IsReady() && earlier.Frame.Parts[1].ID == p.Frame.firstID
}

// IsReady is false only for a window that is still being built.
func (p *Period) IsReady() bool { return p.Frame == nil || p.Frame.Ready }

// WindowBuild is the [Work] of building a rolling window, which reads of it wait for.
type WindowBuild struct{ Window string }

func (w WindowBuild) String() string {
	return fmt.Sprintf("the window %q is still being built", w.Window)
}

func (s *Set) compileWindows() error {
	s.Windows = windowsOf(&s.Rules)
	for _, state := range s.Progress.Frames {
		frame, parts, err := s.frameOf(state)
		if err != nil {
			return err
		}
		frame.Frame.Parts = lists.Map(parts, s.newPeriod)
		s.Frames = append(s.Frames, frame)
	}
	slices.SortStableFunc(s.Frames, func(a, b *Period) int { return a.End.Compare(b.End) })
	for _, p := range s.Frames {
		for _, earlier := range s.Frames {
			if p.takesOverFrom(earlier) {
				p.Frame.Previous = earlier
			}
		}
	}
	return nil
}

func (s *Set) frameOf(state FrameState) (*Period, []calendar.Period, error) {
	window, isOwn := s.windowNamed(state.Window)
	if !isOwn {
		return nil, nil, fmt.Errorf("the board's rules lack the window %s", fault.Quote(state.Window))
	}
	parts := s.Calendar.Parts(window, state.Last)
	if parts == nil {
		return nil, nil, fmt.Errorf("the window %s cannot end in %s", state.Window, fault.Quote(state.Last))
	}
	tables := layout.PeriodOf(calendar.Window.String(), state.Window+frameSeparator+state.Last+frameSeparator+state.Tag)
	return &Period{
		Period: calendar.Period{Kind: calendar.Window, ID: state.Window, Start: parts[0].Start, End: parts[len(parts)-1].End},
		Tables: tables, Whole: s.Table(tables.RankingName("")),
		Frame: &Frame{FrameState: state, Unit: window.Unit, firstID: parts[0].ID},
	}, parts, nil
}

// FrameAt returns the frame that a window shows at an instant, live or not.
func (s *Set) FrameAt(window calendar.Length, t time.Time) *Period {
	last, _ := s.Calendar.At(window.Unit, t, nil) // only seasons have gaps
	isIt := func(p *Period) bool { return p.Frame.Last == last.ID && len(p.Frame.Parts) == window.Count }
	if i := slices.IndexFunc(s.Frames, isIt); i >= 0 {
		return s.Frames[i]
	}
	frame, _, _ := s.frameOf(FrameState{Window: window.String(), Last: last.ID}) // the window is the board's own
	return frame
}

// LiveFrame returns the live frame whose tables have a prefix, or nil.
func (s *Set) LiveFrame(tables layout.Period) *Period {
	if i := slices.IndexFunc(s.Frames, func(p *Period) bool { return p.Tables == tables }); i >= 0 {
		return s.Frames[i]
	}
	return nil
}

// IsFrame reports whether the tables with a prefix are of a rolling window.
func IsFrame(tables layout.Period) bool { return strings.HasPrefix(string(tables), FramesPrefix) }

// storedFrame is [Set.Stored] for a window. A frame that is not live is waiting to be dropped.
func (s *Set) storedFrame(tables layout.Period) (*Period, error) {
	if live := s.LiveFrame(tables); live != nil {
		return live, nil
	}
	window, rest, _ := strings.Cut(tables.ID(), frameSeparator)
	last, tag, _ := strings.Cut(rest, frameSeparator)
	frame, _, err := s.frameOf(FrameState{Window: window, Last: last, Tag: tag})
	return frame, err
}

// IsShown reports whether callers can read a period: it is still kept, and of a window's frames it is the running one.
func (s *Set) IsShown(p *Period, now time.Time) bool {
	if p.Frame == nil {
		return !s.IsExpired(p, now)
	}
	running, _ := s.Calendar.At(p.Frame.Unit, now, nil)
	return p.Frame.IsLive() && p.Frame.Last == running.ID
}

// WithWindows returns the periods that a submission counts in, in the board's order, together with each running window
// that holds one of them.
func (s *Set) WithWindows(periods []*Period, now time.Time) []*Period {
	for _, window := range s.Windows {
		frame := s.FrameAt(window, now)
		if !slices.ContainsFunc(periods, frame.Frame.Holds) {
			continue
		}
		place := s.placeOf(frame)
		at := slices.IndexFunc(periods, func(p *Period) bool { return s.placeOf(p) > place })
		if at < 0 {
			at = len(periods)
		}
		periods = slices.Insert(periods, at, frame)
	}
	return periods
}

// placeOf is where a period's kind stands in the rule periods.
func (s *Set) placeOf(p *Period) int {
	name := p.Kind.String()
	if p.Frame != nil {
		name = p.ID
	}
	return slices.Index(s.Rules.Periods, laureltype.PeriodKind(name))
}
