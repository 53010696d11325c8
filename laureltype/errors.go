package laureltype

import (
	"fmt"
	"strings"
	"time"
)

// Error is the type of the errors that the library and the client return. Test for a kind with [errors.Is] and one of
// the Err variables.
type Error struct {
	Code       string        // stable, and the same as in the HTTP API
	Detail     string        // for people: the field, the value and the mend
	Field      string        // the path of the one field at fault, such as "rate_limit.count", if there is one
	RetryAfter time.Duration // set with ErrRateLimited
	cause      error
}

// The kinds of [Error].
var (
	ErrInvalid        error = &Error{Code: "invalid", Detail: "invalid input"}
	ErrOutOfRange     error = &Error{Code: "out_of_range", Detail: "score out of range"}
	ErrBoardNotFound  error = &Error{Code: "board_not_found", Detail: "board not found"}
	ErrEntryNotFound  error = &Error{Code: "entry_not_found", Detail: "entry not found"}
	ErrMatchNotFound  error = &Error{Code: "match_not_found", Detail: "match not found"}
	ErrMemberNotFound error = &Error{Code: "member_not_found", Detail: "member not found"}
	ErrPeriodNotFound error = &Error{Code: "period_not_found", Detail: "period not found"}
	ErrRuleLocked     error = &Error{Code: "rule_locked", Detail: "rule is locked"}
	ErrNoOpenPeriod   error = &Error{Code: "no_open_period", Detail: "no open period"}
	ErrRateLimited    error = &Error{Code: "rate_limited", Detail: "rate limit reached"}
	ErrReadOnly       error = &Error{Code: "forbidden", Detail: "Laurel is running read-only and takes no writes"}

	// ErrForbidden means that the caller may not do this, as when a name is locked. [ErrReadOnly] is of this kind.
	ErrForbidden error = &Error{Code: "forbidden", Detail: "forbidden"}

	ErrNotEntered     error = &Error{Code: "not_entered", Detail: "the member has not joined"}
	ErrNoAttemptsLeft error = &Error{Code: "no_attempts_left", Detail: "no attempts left"}
	ErrFull           error = &Error{Code: "full", Detail: "the tournament is full"}
	ErrPeriodOpen     error = &Error{Code: "period_open", Detail: "the period has not closed"}
	ErrFinalsNotFound error = &Error{Code: "finals_not_found", Detail: "finals not found"}
	ErrAlreadyClaimed error = &Error{Code: "already_claimed", Detail: "already claimed"}

	// ErrPreconditionFailed means that the board's rules, or an entry's score, were not as a conditional change required.
	ErrPreconditionFailed error = &Error{Code: "precondition_failed", Detail: "the board has changed"}

	// ErrUpgradeNeeded means that a store cannot be opened, because an older Laurel wrote it. Run `laurel upgrade`.
	ErrUpgradeNeeded error = &Error{Code: "upgrade_needed", Detail: "the store needs an upgrade"}

	// ErrUnavailable means that the store failed or the context ended; the error wraps the cause. A write may or
	// may not have been applied, so retry it with its ID.
	ErrUnavailable error = Unavailable(nil)
)

// Error returns the detail, and the cause if there is one.
func (e *Error) Error() string {
	switch {
	case e.cause == nil:
		return e.Detail
	case strings.Contains(e.cause.Error(), e.Detail):
		return e.cause.Error()
	}
	return e.Detail + ": " + e.cause.Error()
}

// Is reports whether target is an Error with the same code. [ErrReadOnly] shares its code, so it matches only itself.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code && (target != ErrReadOnly || other.Detail == e.Detail)
}

// Unwrap returns the failure behind an [ErrUnavailable].
func (e *Error) Unwrap() error { return e.cause }

// Unavailable returns an [ErrUnavailable] that wraps its cause.
func Unavailable(cause error) *Error {
	return &Error{Code: "unavailable", Detail: "the store is unavailable", cause: cause}
}

func invalid(format string, args ...any) error {
	return &Error{Code: "invalid", Detail: fmt.Sprintf(format, args...)}
}
