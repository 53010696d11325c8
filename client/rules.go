package client

import (
	"context"
	"errors"
	"net/http"

	"github.com/laurelrank/laurel/laureltype"
)

// Info returns the board's rules.
func (b Board) Info(ctx context.Context) (laureltype.BoardInfo, error) {
	return fetch[laureltype.BoardInfo](ctx, b.client, get(b.path(), nil))
}

// Put creates the board or replaces its rules, and reports which. Rules that are left out go back to their defaults,
// but only [Board.Update] drops Log.
func (b Board) Put(ctx context.Context, rules laureltype.Rules) (info laureltype.BoardInfo, created bool, err error) {
	result, err := b.client.call(ctx, b.putRequest(rules), &info)
	return info, result.status == http.StatusCreated, err
}

func (b Board) putRequest(rules laureltype.Rules) request {
	return request{method: http.MethodPut, path: b.path(), body: asSent(rules), slow: true}
}

// asSent leaves out an empty list of periods, which the library takes for the default and the server for a mistake.
func asSent(rules laureltype.Rules) laureltype.Rules {
	if len(rules.Periods) == 0 {
		rules.Periods = nil
	}
	return rules
}

// PutIf is [Board.Put] on a condition. It fails with [laureltype.ErrPreconditionFailed] unless holds accepts the board
// as it stands, which is nil if there is none. It may call holds more than once.
func (b Board) PutIf(ctx context.Context, rules laureltype.Rules, holds func(current *laureltype.BoardInfo) bool) (info laureltype.BoardInfo, created bool, err error) {
	return b.changeRules(ctx, func(current *laureltype.BoardInfo, _ error) (laureltype.Rules, request, error) {
		if holds != nil && !holds(current) {
			return rules, request{}, laureltype.ErrPreconditionFailed
		}
		return rules, b.putRequest(rules), nil
	})
}

// Update changes some of the board's rules, without losing a concurrent change to others. It may call change more
// than once. If change fails, its error is returned as it is and nothing happens.
func (b Board) Update(ctx context.Context, change func(*laureltype.Rules) error) (laureltype.BoardInfo, error) {
	return b.patchRules(ctx, change, nil)
}

// Rebuild is [Board.Update] that may also change most of the locked rules, and ranks the entries anew. It takes about as
// long as loading the board would, and other writes wait or fail with [laureltype.ErrUnavailable] meanwhile.
func (b Board) Rebuild(ctx context.Context, change func(*laureltype.Rules) error) (laureltype.BoardInfo, error) {
	return b.patchRules(ctx, change, params{"rebuild": "true"})
}

func (b Board) patchRules(ctx context.Context, change func(*laureltype.Rules) error, query params) (laureltype.BoardInfo, error) {
	info, _, err := b.changeRules(ctx, func(current *laureltype.BoardInfo, notFound error) (laureltype.Rules, request, error) {
		if current == nil {
			return laureltype.Rules{}, request{}, notFound
		}
		// A patch, unlike a PUT, spares the rules of a newer server that this client does not know.
		r, err := patchRequest(b.path(), &current.Rules, func(rules *laureltype.Rules) error {
			err := change(rules)
			*rules = asSent(*rules)
			return err
		})
		r.params, r.slow = query, true
		return current.Rules, r, err
	})
	return info, err
}

// rulesChange is given a board, or nil and the error that says that there is none. It returns the rules that the board
// should have, and the request that gives it them.
type rulesChange func(current *laureltype.BoardInfo, notFound error) (laureltype.Rules, request, error)

// changeRules reads the board, and writes on the condition that it is still the same. It starts again if not.
func (b Board) changeRules(ctx context.Context, change rulesChange) (info laureltype.BoardInfo, created bool, err error) {
	var pauses backoff
	for {
		current := new(laureltype.BoardInfo)
		read, err := b.client.call(ctx, get(b.path(), nil), current)
		switch {
		case errors.Is(err, laureltype.ErrBoardNotFound):
			current = nil
		case err != nil:
			return info, false, err
		case read.etag == "":
			return info, false, errNoETag
		}
		wanted, r, err := change(current, err)
		if err != nil {
			return info, false, err
		}

		r.header = map[string]string{"If-Match": read.etag}
		if current == nil {
			r.header = map[string]string{"If-None-Match": "*"}
		}
		written, err := b.client.call(ctx, r, &info)
		if !errors.Is(err, laureltype.ErrPreconditionFailed) {
			return info, written.status == http.StatusCreated, err
		}
		if written.repeated {
			info, err = b.confirmRules(ctx, wanted)
			return info, false, err
		}
		if !sleep(ctx, pauses.next(0)) {
			return info, false, b.client.lost(ctx, err)
		}
	}
}

var errNoETag = errors.New("the board's rules came without an ETag, so a change could undo another; upgrade the server, or use Put")

// confirmRules is for a write that was refused when it was repeated. The change that got in its way may have been
// its own first attempt, so to start again could apply it twice.
func (b Board) confirmRules(ctx context.Context, wanted laureltype.Rules) (laureltype.BoardInfo, error) {
	info, err := b.Info(ctx)
	if err != nil {
		return info, err
	}
	if !sameJSON(info.Rules, wanted) {
		return laureltype.BoardInfo{}, unavailable(nil, "a reply was lost and the rules have changed, perhaps by this call; read them before trying again")
	}
	return info, nil
}
