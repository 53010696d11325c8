package lane

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
)

// Call runs a function as an operation of a group, and returns what its last run did.
func Call[T any](ctx context.Context, l *Lane, group string, apply func(*Tx) (T, error)) (T, error) {
	return call(&request{ctx: ctx}, l, group, apply)
}

// CallAlone is [Call] in a round of its own, where the function may use the rows of any group.
func CallAlone[T any](ctx context.Context, l *Lane, apply func(*Tx) (T, error)) (T, error) {
	return call(&request{ctx: ctx, alone: true}, l, "", apply)
}

// CallAloneAs is [CallAlone] for a function that keeps to one group, and so takes turns with that group's operations
// in other processes.
func CallAloneAs[T any](ctx context.Context, l *Lane, group string, apply func(*Tx) (T, error)) (T, error) {
	return call(&request{ctx: ctx, alone: true}, l, group, apply)
}

func call[T any](r *request, l *Lane, group string, apply func(*Tx) (T, error)) (T, error) {
	op := &funcOp[T]{group: group, apply: apply}
	r.ops = []Op{op}
	var none T
	if err := l.wait(r); err != nil {
		return none, err // the lane may still be using op
	}
	if op.refusal != nil {
		return none, op.refusal
	}
	return op.result, nil
}

// Inspect runs a function on one snapshot of a partition, and throws away what it sets. It works on a store that
// takes no writes.
func Inspect[T any](ctx context.Context, s store.Store, p store.Partition, apply func(*Tx) (T, error)) (T, error) {
	op := &funcOp[T]{apply: apply}
	r := &round{byTurn: map[string]*Tx{}}
	r.take(&Lane{Store: s, Partition: p}, []*request{{ops: []Op{op}}})
	for again := true; again; again = r.decide() {
		r.results = nil // so that every row is read again, together with the new ones
		for _, c := range r.cells.all() {
			c.isRead = c.isRead && c.before == none
		}
		if err := r.read(ctx); err != nil {
			return op.result, err
		}
	}
	return op.result, r.steps[0].refusal
}

type funcOp[T any] struct {
	group   string
	apply   func(*Tx) (T, error)
	result  T
	refusal error
}

func (f *funcOp[T]) Group() string { return f.group }

func (f *funcOp[T]) Apply(tx *Tx) (err error) {
	f.result, err = f.apply(tx)
	return err
}

func (f *funcOp[T]) Finish(_ *Tx, refusal error) { f.refusal = refusal }
