package laurel

import (
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/merge"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// submitOp is a valid submission on its way through a lane.
type submitOp struct {
	board        *board
	member       string
	offer        merge.Offer
	now          time.Time
	retryKey     string
	actor        string
	onlyExisting bool
	segments     []string
	targets      []target // by period, and in each by segment
	firstTarget  [1]target

	reports  []report   // by target; nil if no receipt is wanted
	want     store.Want // the counts that the reports need
	lookOnly bool       // to report on a duplicate

	mark, retry, rate *lane.Cell
	actors            []link // by period

	err       error
	duplicate bool
	original  string // of a duplicate: the ids of the periods that it was applied in
	evicted   []likedEntry
	finished  bool
}

// target is one ranking that a submission counts in.
type target struct {
	period *period
	table  store.Table
	slot   slot
	next   store.Content
}

// report is what a submission did to one ranking.
type report struct {
	was, is       store.Content
	before, after place // as the whole round found and left the entry
}

// place is a row's rank within its shard, which is 0 if it is not listed, and the shard's size.
type place struct {
	row         store.Row
	rank, total int
}

// Group implements [lane.Op].
func (op *submitOp) Group() string { return op.member }

// Plan implements [lane.Op].
func (op *submitOp) Plan(tx *lane.Tx) {
	b := op.board
	op.mark = tx.Row(layout.Marks, op.member, 0)
	if op.retryKey != "" {
		op.retry = tx.Row(layout.Retries, op.retryKey, 0)
	}
	if b.rules.RateLimit != nil {
		op.rate = tx.Row(layout.Rates, layout.MemberDigest(op.member), 0)
	}
	key := b.Codec.Key(op.member)
	op.actors = nil
	for i := range op.targets {
		t := &op.targets[i]
		t.slot = b.slot(tx, t.table, key, op.want)
		if op.actor != "" && i%len(op.segments) == 0 {
			op.actors = append(op.actors, planLink(tx, t.period.tables.Actors(), op.member, op.actor))
		}
	}
}

// Apply implements [lane.Op]. It works everything out before it sets anything, so a refusal leaves no trace.
func (op *submitOp) Apply(*lane.Tx) {
	op.duplicate, op.evicted = false, nil
	for i := range op.reports {
		op.reports[i].was = op.targets[i].slot.Content()
	}
	op.err = op.apply()
	for i := range op.reports {
		op.reports[i].is = op.targets[i].slot.Content()
	}
}

func (op *submitOp) apply() error {
	b, now := op.board, op.now.UnixMicro()
	if op.retry != nil {
		op.original, op.duplicate = b.recall(op.retry.Content(), now)
	}
	if op.duplicate = op.duplicate || op.lookOnly; op.duplicate {
		return nil
	}
	if len(op.targets) == 0 {
		return refusal(ErrNoOpenPeriod, "no period of board %s takes this score: each that it falls in is closed or no longer kept, or no season holds it", quoted(b.id))
	}
	mark := decodeMark(op.mark.Content())
	if err := mark.hold.wait(op.member, now); err != nil {
		return err
	}
	var arrivals string
	if op.rate != nil {
		var err error
		if arrivals, err = b.rules.RateLimit.admit(op.rate.Content().Value, now); err != nil {
			return err
		}
	}
	if err := op.merge(mark.state()); err != nil {
		return err
	}

	for i := range op.targets {
		t := &op.targets[i]
		op.evicted = b.appendLiked(op.evicted, t.table, b.fill(t.slot, t.next))
	}
	for i, actor := range op.actors {
		if op.counts(i * len(op.segments)) {
			actor.set(true)
		}
	}
	if op.rate != nil {
		op.rate.Put(arrivals)
	}
	if op.retry != nil {
		op.retry.Put(sortkey.IntString(now) + op.periodIDs())
	}
	return nil
}

// merge sets what each target is to hold.
func (op *submitOp) merge(state store.State) error {
	b, segments := op.board, len(op.segments)
	for i := range op.targets {
		t := &op.targets[i]
		t.next = t.slot.Content()
		rolled := b.rules.Rollup && i >= segments
		if op.skips(i) || rolled && op.skips(i%segments) {
			continue
		}

		var room sortkey.Entry
		stored, err := b.decode(&room, t.next)
		if err != nil {
			return err
		}
		var next sortkey.Entry
		if rolled {
			next, err = b.roll(stored, t.period.Kind, &op.targets[i%segments])
		} else {
			next, err = b.Apply(stored, &op.offer)
		}
		if err != nil {
			return refusal(ErrOutOfRange, "%v in period %s; send less, or set the total with operator \"latest\"", err, quoted(t.period.ID))
		}
		if t.next.State = state; stored == nil || next != *stored {
			t.next.Value = b.Codec.Encode(&next)
		}
	}
	return nil
}

// rolledBits are the bits of [sortkey.Entry.Rolled].
var rolledBits = [...]uint8{calendar.All: 1, calendar.Week: 2, calendar.Month: 4, calendar.Year: 8, calendar.Season: 16}

// roll brings a total up to date with what a day is to hold. The day remembers which totals include it, so that one
// which is older than a kind of period or a season is added whole, and nothing is taken off that was never put in.
func (r *ruleset) roll(total *sortkey.Entry, kind calendar.Kind, day *target) (sortkey.Entry, error) {
	var room [2]sortkey.Entry
	before, _ := r.decode(&room[0], day.slot.Content()) // both were decoded or encoded a moment ago
	after, _ := r.decode(&room[1], day.next)
	if after.Rolled&rolledBits[kind] == 0 {
		after.Rolled |= rolledBits[kind]
		before, day.next.Value = nil, r.Codec.Encode(after)
	}
	return r.Roll(total, before, after)
}

// skips reports whether only_existing or a repeated actor keeps the submission out of a target.
func (op *submitOp) skips(target int) bool {
	if op.onlyExisting && !op.targets[target].slot.Exists() {
		return true
	}
	period := target / len(op.segments)
	return op.actors != nil && op.actors[period].exists() && (period == 0 || !op.board.rules.Rollup)
}

// counts reports whether the submission reached any ranking of the period that begins at a target.
func (op *submitOp) counts(first int) bool {
	for _, t := range op.targets[first : first+len(op.segments)] {
		if t.next.State != store.Absent {
			return true
		}
	}
	return false
}

func (op *submitOp) periodIDs() string {
	ids := make([]string, 0, len(periodKinds))
	for i := 0; i < len(op.targets); i += len(op.segments) {
		ids = append(ids, op.targets[i].period.ID)
	}
	return strings.Join(ids, " ")
}

// Finish implements [lane.Op].
func (op *submitOp) Finish() {
	op.finished = true
	for i := range op.reports {
		cell := op.targets[i].slot
		op.reports[i].before, op.reports[i].after = op.board.placeOf(cell.Before()), op.board.placeOf(cell.After())
	}
}

func (r *ruleset) placeOf(result *store.Result) place {
	found := place{row: result.Row, total: result.Total}
	if result.Row.State == store.Listed {
		found.rank = r.style.Rank(result)
	}
	return found
}

// decode returns nil for an absent row, and otherwise into.
func (r *ruleset) decode(into *sortkey.Entry, c store.Content) (_ *sortkey.Entry, err error) {
	if c.State == store.Absent {
		return nil, nil
	}
	*into, err = r.Codec.Decode(c.Value)
	return into, err
}

// recall returns the periods of the submission that used a retry id, if that was within the retry window.
func (r *ruleset) recall(retry store.Content, now int64) (periodIDs string, used bool) {
	if retry.State == store.Absent || now-sortkey.Int(retry.Value) >= r.rules.RetryWindow.microseconds() {
		return "", false
	}
	return retry.Value[sortkey.IntSize:], true
}

// admit returns a member's arrivals within the window, newest first, with one more. They are 8 bytes each.
func (l *RateLimit) admit(arrivals string, now int64) (string, error) {
	window := l.Per.microseconds()
	for arrivals != "" && now-sortkey.Int(arrivals[len(arrivals)-sortkey.IntSize:]) >= window {
		arrivals = arrivals[:len(arrivals)-sortkey.IntSize]
	}
	if len(arrivals) >= l.Count*sortkey.IntSize {
		limited := refusal(ErrRateLimited, "the member has reached the board's rate_limit of %d per %s; wait and send it again", l.Count, l.Per)
		limited.RetryAfter = time.Duration(sortkey.Int(arrivals[(l.Count-1)*sortkey.IntSize:])+window-now) * time.Microsecond
		return "", limited
	}
	if arrivals != "" {
		now = max(now, sortkey.Int(arrivals)) // another server's clock may be ahead
	}
	return sortkey.IntString(now) + arrivals, nil
}
