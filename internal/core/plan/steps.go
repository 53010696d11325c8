package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/rules"
)

// step is what one feature does around each submission. Any of its functions may be nil.
//
// Like every plan, a step may run several times for one submission. It must set afresh all that it keeps in the
// [Submit]. If a later step refuses the submission, the rows that this one has set are thrown away.
type step struct {
	// used reports whether a board needs the step. Without it, every board does.
	used func(*rules.Set) bool

	// before runs before a new submission is applied. It may refuse it, or change its offer or its segments.
	before func(w *Writer, s *Submit) error

	// onDuplicate runs in place of before for a duplicate, and fills in the step's part of the answer.
	onDuplicate func(w *Writer, s *Submit) error

	// after runs once a new submission has been applied.
	after func(w *Writer, s *Submit)

	// erase deletes the step's rows of a member who is being erased. Their submissions are waiting meanwhile.
	erase func(w *Writer, member string)
}

// steps are in the order in which the API promises its refusals. Their after functions run in reverse order.
var steps = []step{
	retryStep, // first, since it finds the duplicates
	seatStep,
	openPeriodStep,
	statusStep,
	attemptStep,
	rateLimitStep,
	counterStep,
	logStep,
}

func stepsFor(set *rules.Set) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s.used != nil && !s.used(set) })
}

func (w *Writer) runStepsBefore(s *Submit) error {
	for i := range w.steps {
		run := w.steps[i].before
		if s.Duplicate {
			run = w.steps[i].onDuplicate
		}
		if run == nil {
			continue
		}
		if err := run(w, s); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) runStepsAfter(s *Submit) {
	for i := range slices.Backward(w.steps) {
		if run := w.steps[i].after; run != nil {
			run(w, s)
		}
	}
}
