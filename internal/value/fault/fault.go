// Package fault makes the errors that callers see, and words the parts of them that come from callers.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

const maxQuotedBytes = 80

// New returns an error of the same kind as one of laureltype's Err variables, with its own detail.
func New(kind error, format string, args ...any) *laureltype.Error {
	return &laureltype.Error{Code: Of(kind).Code, Detail: fmt.Sprintf(format, args...)}
}

// In is [New] for an error that is about one field of the request.
func In(field string, kind error, format string, args ...any) error {
	err := New(kind, format, args...)
	err.Field = field
	return err
}

// Invalid refuses a field, or with an empty field the request as a whole.
func Invalid(field, format string, args ...any) error {
	return In(field, laureltype.ErrInvalid, format, args...)
}

// Of treats every failure that is not one of Laurel's own refusals as the store's.
func Of(err error) *laureltype.Error {
	if known, ok := errors.AsType[*laureltype.Error](err); ok {
		return known
	}
	failure := laureltype.Unavailable(err)
	if condition, ok := errors.AsType[store.ConditionError](err); ok {
		failure.Detail = condition.Error()
	}
	return failure
}

// Public is what an exported call returns for err, which may be nil.
func Public(err error) error {
	if err == nil {
		return nil
	}
	return Of(err)
}

// Quote makes a caller's text safe and short enough to show.
func Quote(text string) string {
	if len(text) > maxQuotedBytes {
		return strconv.Quote(strings.ToValidUTF8(text[:maxQuotedBytes], "")) + "…"
	}
	return strconv.Quote(text)
}

// List shows the choices that a caller has.
func List[T ~string](items []T) string {
	if len(items) == 0 {
		return "(none)"
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, ", ")
}
