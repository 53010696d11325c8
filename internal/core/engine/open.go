package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Options are laurel.Options, which documents them.
type Options struct {
	Prefix          string
	SyncEverySecond bool
	MinReplicas     int
	AllowLoss       bool
	StoreTimeout    time.Duration
	MirrorBudget    int64
	Record          string
	ReadOnly        bool
	BlockedNames    []string
	OnPeriodClosed  func(context.Context, laureltype.PeriodClosed) error
	OnFinalsReady   func(context.Context, laureltype.FinalsReady) error
	Now             func() time.Time
	Logger          *slog.Logger
}

func (o Options) withDefaults() Options {
	o.Prefix = cmp.Or(o.Prefix, "laurel")
	o.Logger = cmp.Or(o.Logger, slog.Default())
	if o.Now == nil {
		o.Now = time.Now
	}
	return o
}

// NeverWait is laurel.NeverWait.
const NeverWait = -1

func (o Options) forRedis() redis.Options {
	options := redis.Options{Prefix: o.Prefix, ReadOnly: o.ReadOnly, Timeout: o.StoreTimeout}
	switch o.MinReplicas {
	case 0:
		options.AwaitConnected = true
	case NeverWait:
	default:
		options.MinReplicas = o.MinReplicas
	}
	return options
}

// hostAndPort matches what is more likely the address of a server than the name of a folder. Its group leaves out what
// comes before and after, where a password may be.
var hostAndPort = regexp.MustCompile(`^(?:[^./].*@)?((?:[\w.-]*|\[[0-9a-fA-F:]+\]):\d{2,5}(?:/\d*)?)(?:[,?].*)?$`)

// ErrOlderFolder is the refusal to read an older folder without the right to migrate it.
var ErrOlderFolder = fault.New(laureltype.ErrUpgradeNeeded,
	"the folder was written by an older Laurel, and is opened only to read; run `laurel upgrade --store FOLDER`")

// OpenStore opens the folder or the Redis at a location.
func OpenStore(ctx context.Context, location string, o Options) (store.Store, error) {
	o = o.withDefaults()
	scheme, _, isURL := strings.Cut(location, "://")
	switch {
	case location == "":
		return nil, errors.New("the store's location is empty; give a folder or a redis:// URL")
	case !isURL:
		return openFolder(location, o)
	case scheme == "redis" || scheme == "rediss":
		return redis.Connect(ctx, location, o.forRedis())
	}
	return nil, fmt.Errorf("a store cannot be a %s URL; give a folder, or a redis:// or rediss:// URL", fault.Quote(scheme))
}

func openFolder(path string, o Options) (store.Store, error) {
	if o.MinReplicas > 0 {
		return nil, errors.New("a folder has no replicas to wait for; give a redis:// URL, or ask for none")
	}
	if match := hostAndPort.FindStringSubmatch(path); match != nil {
		address := match[1]
		return nil, fmt.Errorf("the store %s looks like a server's address; write redis://%s for Redis, or ./%s for a folder",
			fault.Quote(address), address, address)
	}
	s, err := embedded.Open(path, embedded.Options{
		SyncEverySecond: o.SyncEverySecond, ReadOnly: o.ReadOnly, IsLookup: layout.IsLookup, IsRedacted: layout.IsRedacted, Now: o.Now, Logger: o.Logger,
	})
	if errors.Is(err, embedded.ErrOlder) {
		return nil, ErrOlderFolder
	}
	return s, err
}
