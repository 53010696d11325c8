package clients_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/laurelrank/laurel"
)

// step is one call, such as "Board.Submit" on the board with some id, and the kind of error that it must give.
type step struct {
	id, method string
	args       []any // after the context
	fails      error
}

func on(id, method string, args ...any) step { return step{id: id, method: method, args: args} }

func (s step) failing(kind error) step {
	s.fails = kind
	return s
}

// answer is what a step returned.
type answer struct {
	Values      []any
	Code, Field string
}

func perform(t *testing.T, steps []step, handlesFor func(id string) handles) (answers []answer) {
	t.Helper()
	for i, s := range steps {
		method := handlesFor(s.id).method(s.method)
		var args []reflect.Value
		if method.Type().NumIn() > len(s.args) {
			args = append(args, reflect.ValueOf(t.Context()))
		}
		for _, arg := range s.args {
			args = append(args, reflect.ValueOf(arg).Convert(method.Type().In(len(args))))
		}
		values, err := drain(method.Call(args))
		if !errors.Is(err, s.fails) {
			t.Fatalf("step %d, %s on %q: got the error %v, want %v", i, s.method, s.id, err, s.fails)
		}
		got := answer{Values: values}
		if refusal, ok := errors.AsType[*laurel.Error](err); ok {
			got = answer{Code: refusal.Code, Field: refusal.Field}
		}
		answers = append(answers, got)
	}
	return answers
}

// ignoring passes over the fields with these names.
func ignoring(names ...string) cmp.Option {
	return cmp.FilterPath(func(p cmp.Path) bool {
		field, ok := p.Last().(cmp.StructField)
		return ok && slices.Contains(names, field.Name())
	}, cmp.Ignore())
}

// alike allows for what differs between two stores, and for the ids that a client makes up. A clock that stands still
// moves a microsecond for each submission, repeats included.
var alike = cmp.Options{
	cmpopts.EquateEmpty(), cmpopts.EquateComparable(laurel.Number{}), cmpopts.EquateApproxTime(time.Millisecond),
	cmpopts.IgnoreFields(laurel.LogItem{}, "ID"), ignoring("Ref", "Detail", "By"),
	cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".NextCursor" },
		cmp.Comparer(func(a, b string) bool { return (a == "") == (b == "") })),
}

// ofTheChange is what the answer to a repeated call cannot tell.
var ofTheChange = ignoring("Changed", "PreviousRank", "PreviousScore", "Passed", "Unchanged")

func TestTheGoClientAnswersAsTheLibraryDoes(t *testing.T) {
	t.Parallel()
	defaults, _, err := openDB(t).Board("b").Put(t.Context(), laurel.Rules{})
	check(t, err)
	steps, db := suite(defaults.Rules), openDB(t)
	want := perform(t, steps, func(id string) handles { return handlesOfLibrary(db, id) })

	for name, c := range map[string]struct {
		faults      []fault
		repliesLost bool
	}{
		"directly":           {},
		"when requests drop": {faults: []fault{dropRequest, badGateway}},
		"when replies drop":  {faults: []fault{loseReply, cutReply}, repliesLost: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var address string
			if c.faults == nil {
				address = serve(t, newService(t))
			} else {
				address = serveLossy(t, newService(t), c.faults...)
			}
			remote := connect(t, address, adminKey)
			for i, got := range perform(t, steps, func(id string) handles { return handlesOfClient(remote, id) }) {
				options := cmp.Options{alike}
				if c.repliesLost {
					options = append(options, ofTheChange, untoldAfterALoss(steps[i]))
				}
				if diff := cmp.Diff(want[i], got, options); diff != "" {
					t.Errorf("step %d, %s on %q (-library +client):\n%s", i, steps[i].method, steps[i].id, diff)
				}
			}
		})
	}
}

// untoldAfterALoss passes over whether a board was created, how much was taken away, and whether a caller's own id was new.
func untoldAfterALoss(s step) cmp.Option {
	switch {
	case slices.Contains([]string{"Board.Put", "Board.PutIf", "Board.Remove", "Board.Void"}, s.method):
		return cmpopts.IgnoreSliceElements(func(value any) bool { return reflect.TypeOf(value).Kind() != reflect.Struct })
	case strings.Contains(fmt.Sprint(s.args), ownID):
		return ignoring("Duplicate")
	}
	return cmp.Options{}
}

func TestTheSuiteCallsEveryMethod(t *testing.T) {
	steps := suite(laurel.Rules{})
	for _, name := range sharedMethods() {
		if !slices.Contains(slices.Concat(playersMethods, keysMethods), name) && !slices.ContainsFunc(steps, func(s step) bool { return s.method == name }) {
			t.Errorf("add a step for %s to steps_test.go", name)
		}
	}
}
