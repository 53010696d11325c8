package people

import (
	"context"
	"math"
	"net/netip"
	"time"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// The allowance of an address is stored, so that all servers share it and a restart does not refill it. Its row holds
// the time at which it is whole again, and each guest moves that on by their share of the hour.

const (
	// One host commonly has all of an IPv6 /64, and anyone can get a /48, which has 65,536 of those.
	hostBits, siteBits = 64, 48
	hostsPerSite       = 16

	prunedPerGuest = 8 // more rows than a guest adds, so the table shrinks after a flood
)

// admitGuest takes one guest from the allowance of an address, or says how long to wait.
func (p *People) admitGuest(ctx context.Context, from netip.Addr, perHour int) error {
	if err := input.Range("PerHour", perHour, 0, math.MaxInt32); err != nil || perHour == 0 {
		return err
	}
	share := time.Hour / time.Duration(perHour)
	shares := map[string]time.Duration{} // by the key of a network
	widest := layout.Digest(from.Unmap().String())
	if from.Unmap().Is6() {
		widest = networkKey(from, siteBits)
		shares[networkKey(from, hostBits)] = share
		share /= hostsPerSite
	}
	shares[widest] = share

	shard := p.laneOf(widest) // has the rows of all the hosts of a site, so that one write takes from both allowances
	_, err := lane.Call(ctx, shard, widest, func(tx *lane.Tx) (none struct{}, _ error) {
		return none, takeShares(tx, shares, p.catalog.Now())
	})
	if err != nil {
		return err
	}
	return p.pruneAllowances(ctx, shard.Partition)
}

func networkKey(address netip.Addr, bits int) string {
	return layout.Digest(netip.PrefixFrom(address, bits).Masked().String())
}

func takeShares(tx *lane.Tx, shares map[string]time.Duration, now time.Time) error {
	var wait time.Duration
	for network, share := range shares {
		owed := share + stillOwed(tx.Get(layout.GuestRates, network), now)
		tx.Set(layout.GuestRates, network, store.Listing(sortkey.IntString(now.Add(owed).UnixNano())))
		wait = max(wait, owed-time.Hour)
	}
	if wait == 0 {
		return nil
	}
	refusal := fault.New(laureltype.ErrRateLimited, "this address has made as many guests as it may for now; keep a guest's secret, and use it again")
	refusal.RetryAfter = wait
	return refusal // which takes back what was set
}

// stillOwed is how long an allowance takes to be whole again. That is an hour at most, so a row that says much more
// was written by a clock that had jumped ahead.
func stillOwed(row store.Content, now time.Time) time.Duration {
	if !row.Exists() {
		return 0
	}
	owed := time.Unix(0, sortkey.Int(row.Value)).Sub(now)
	if owed < 0 || owed > 2*time.Hour {
		return 0
	}
	return owed
}

// pruneAllowances deletes some of the rows whose allowance is whole again.
func (p *People) pruneAllowances(ctx context.Context, partition store.Partition) error {
	whole := store.Span{To: sortkey.IntString(p.catalog.Now().UnixNano()), Limit: prunedPerGuest}
	found, err := store.ReadOne(ctx, p.catalog.Store, partition, store.Query{Op: store.Range, Table: layout.GuestRates, Span: whole})
	if err != nil || len(found.Rows) == 0 {
		return err
	}
	deletions := lists.Map(found.Rows, func(row store.Row) store.Change {
		return store.Change{store.Replace(layout.GuestRates, row, store.Content{})}
	})
	_, err = p.catalog.Store.Write(ctx, partition, store.Batch{Changes: deletions})
	return err
}
