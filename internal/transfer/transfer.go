// Package transfer brings scores into a board from a file or a Redis sorted set, and takes a ranking out, all
// through a server's HTTP API.
package transfer

import (
	"context"
	"errors"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/client"
)

// The server's limits on one request.
const (
	maxRowsPerRequest = 1000
	maxBodyBytes      = 4 << 20
)

// Progress is told how many rows a stage has done. total is -1 while it is unknown.
type Progress func(stage string, done, total int)

// persist rides out about half a minute without the server or its store. call must be safe to repeat.
func persist[T any](ctx context.Context, call func() (T, error)) (T, error) {
	backoff := retry.WithMaxRetries(12, retry.WithCappedDuration(5*time.Second, retry.NewExponential(50*time.Millisecond)))
	return retry.DoValue(ctx, backoff, func(context.Context) (T, error) {
		result, err := call()
		if errors.Is(err, laurel.ErrUnavailable) || errors.Is(err, client.ErrNoServer) {
			return result, retry.RetryableError(err)
		}
		return result, err
	})
}
