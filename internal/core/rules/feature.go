package rules

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// feature is an optional rule, with all that this package must know of it. Each has a file of its own, and may
// leave out any function but used.
type feature struct {
	used func(r *laureltype.Rules) bool

	// sharesRows says that the changes of different members may use the same row, such as that of their team.
	sharesRows bool

	// ownSegment is the name, if any, of the segments that the feature puts members in. A submission cannot name it.
	ownSegment string

	// fillDefaults must also replace whatever memory the rule shares with the caller.
	fillDefaults func(r *laureltype.Rules)

	// check judges the rule alone, and conflicts beside the others. They run only if the rule is used.
	check     func(r *laureltype.Rules) error
	conflicts func(r *laureltype.Rules) []conflict

	// checkLocks refuses a change that would alter the meaning of what is stored.
	checkLocks func(old, next *laureltype.Rules) error

	// checkTiming refuses a change that comes too late.
	checkTiming func(old, next *laureltype.Rules, now time.Time) error

	// noteChange notes in the progress what must be remembered of a change of rules. The next ones have been
	// checked, and a new board's old ones are zero.
	noteChange func(old, next *laureltype.Rules, progress *Progress, now time.Time)

	// compile adds the rule to a Set, if it is used.
	compile func(s *Set) error

	// narrowPeriods may change the open periods that a submission counts in, if the rule is used.
	narrowPeriods func(s *Set, valid *Submission, now time.Time)

	// checkSubmission judges a submission that is otherwise valid, if the rule is used.
	checkSubmission func(s *Set, sent *laureltype.Submission, valid *Submission) error
}

var features = []feature{
	matches, // first, so that it names the conflict with a rule that has needs of its own
	rollup,
	log,
	rollingWindows,
	segmentLimit,
	leagues,
	movement,
	tiers,
	teams,
	totalOf,
	tournament,
	entrantLimit,
	finalsAfter,
	counter,
}

// SharesRows reports whether the changes of different members may use the same row.
func (s *Set) SharesRows() bool {
	return slices.ContainsFunc(s.features, func(f feature) bool { return f.sharesRows })
}

func (s *Set) isOwnSegment(name string) bool {
	for i := range s.features {
		if name != "" && s.features[i].ownSegment == name {
			return true
		}
	}
	return false
}

func featuresOf(r *laureltype.Rules) []feature {
	return slices.DeleteFunc(slices.Clone(features), func(f feature) bool { return !f.used(r) })
}
