package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// popsPerPrune keeps one write from holding up the store, since each pop may have taken a thousand entries.
const popsPerPrune = 32

// popped is what a pop took, and from where.
type popped struct {
	ranking.Page
	period, segment string
}

// popHead is a row of [layout.Pops].
type popHead struct {
	expiry, total   int64
	entryKeys       []string // in [layout.Popped]
	period, segment string
}

// decodePopHead gives a head that has expired for a row that is absent or cut short.
func decodePopHead(row store.Row) (head popHead) {
	const size = sortkey.IntSize
	if len(row.Value) < 3*size {
		return head
	}
	head.expiry, head.total = sortkey.Int(row.Value), sortkey.Int(row.Value[size:])
	rest := row.Value[3*size:]
	for range sortkey.Int(row.Value[2*size:]) {
		if len(rest) < layout.DigestSize {
			return popHead{}
		}
		head.entryKeys, rest = append(head.entryKeys, rest[:layout.DigestSize]+row.Key), rest[layout.DigestSize:]
	}
	head.period, head.segment, _ = strings.Cut(rest, "\x00")
	return head
}

func readPopHead(w *plan.Writer, key string) popHead {
	return decodePopHead(store.Row{Key: key, Content: w.Rows.Get(layout.Pops, key)})
}

// recallPop returns what an earlier pop with the same id took, if there was one within its window.
func recallPop(w *plan.Writer, retry rules.Retry) (earlier popped, found bool) {
	if retry.ID == "" {
		return earlier, false
	}
	head := readPopHead(w, layout.Digest(retry.ID))
	if w.Now.UnixMicro() >= head.expiry {
		return earlier, false
	}
	earlier.Total, earlier.period, earlier.segment = int(head.total), head.period, head.segment
	for _, key := range head.entryKeys {
		if rank, row, exists := layout.ParsePopped(w.Rows.Get(layout.Popped, key)); exists { // or its member has been erased
			earlier.Rows = append(earlier.Rows, ranking.Ranked{Row: row, Rank: rank})
		}
	}
	return earlier, true
}

// rememberPop stores what a pop has taken under its id, in the write that takes it.
func rememberPop(w *plan.Writer, retry rules.Retry, taken popped) {
	if retry.ID == "" || retry.ShortWindow > 0 && len(taken.Rows) == 0 {
		return
	}
	key := layout.Digest(retry.ID)
	for _, expired := range readPopHead(w, key).entryKeys {
		w.Rows.Set(layout.Popped, expired, store.Content{})
	}
	expiry := w.Now.Add(cmp.Or(retry.ShortWindow, time.Duration(w.Rules.RetryWindow)))
	head := sortkey.AppendInt(nil, expiry.UnixMicro())
	head = sortkey.AppendInt(head, int64(taken.Total))
	head = sortkey.AppendInt(head, int64(len(taken.Rows)))
	for _, row := range taken.Rows {
		member := layout.MemberDigest(w.Codec.Member(row.Key))
		head = append(head, member...)
		w.Rows.Set(layout.Popped, member+key, layout.PoppedRow(row.Rank, row.Row))
	}
	w.Rows.Set(layout.Pops, key, store.Listing(string(head)+taken.period+"\x00"+taken.segment))
}

// prunePops deletes the pops whose windows have passed. Their heads are in the first shard, and so are their entries,
// unless the board has been given more shards since.
func (e *Engine) prunePops(ctx context.Context, b *catalog.Board, now time.Time) error {
	expired := through(now)
	expired.Limit = popsPerPrune
	for heads, err := range store.RangePages(ctx, e.Store, b.Partition(0), layout.Pops, expired) {
		if err != nil {
			return err
		}
		batches := make([]store.Batch, b.Shards())
		for _, head := range heads {
			changes := map[int]store.Change{0: {store.Replace(layout.Pops, head, store.Content{})}}
			for _, key := range decodePopHead(head).entryKeys {
				shard := layout.DigestShard(key, b.Shards())
				changes[shard] = append(changes[shard], store.Delete(layout.Popped, key))
			}
			for shard, change := range changes {
				batches[shard].Changes = append(batches[shard].Changes, change)
			}
		}
		for shard, batch := range slices.Backward(batches) { // the heads go last, so a crash leaves no entry without one
			if len(batch.Changes) == 0 {
				continue
			}
			if _, err := e.Store.Write(ctx, b.Partition(shard), batch); err != nil {
				return err
			}
		}
	}
	return nil
}
