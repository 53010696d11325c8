//go:build linux

package e2e

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"
)

// write is one submission, known by its number. Each of a member's writes adds 1 to a different octal digit of the
// score, so a total spells out which of them were counted, and how often.
type write int

const writesPerMember = 20

var today = time.Now().UTC().Truncate(24 * time.Hour)

func (w write) member() string { return "m" + strconv.Itoa(int(w/writesPerMember)) }
func (w write) amount() int64  { return 1 << (3 * (w % writesPerMember)) }
func (w write) city() string   { return []string{"lima", "oslo", "seoul"}[w%3] }
func (w write) at() time.Time  { return today.AddDate(0, 0, -int(w%2)) }

func (w write) timesIn(totals map[string]int64) int64 { return totals[w.member()] / w.amount() % 8 }

func (w write) body() string {
	return fmt.Sprintf(`{"member": %q, "score": %d, "segments": {"city": %q}, "at": %q, "id": "w%d"}`,
		w.member(), w.amount(), w.city(), w.at().Format(time.RFC3339), w)
}

type ranking struct{ period, segment string }

func (w write) rankings() (rankings []ranking) {
	for _, period := range []string{"all", w.at().Format(time.DateOnly), w.at().Format("2006-01")} {
		rankings = append(rankings, ranking{period, ""}, ranking{period, "city:" + w.city()})
	}
	return rankings
}

func sumRules(shards int) string {
	return fmt.Sprintf(`{"operator": "sum", "segments": ["city"], "periods": ["all", "day", "month"],
		"keep": {"day": 30, "month": 3}, "shards": %d}`, shards)
}

// standings are the totals of every ranking of a board.
type standings map[ranking]map[string]int64

func (s standings) add(r ranking, member string, amount int64) {
	if s[r] == nil {
		s[r] = map[string]int64{}
	}
	s[r][member] += amount
}

func standingsOf(writes []write) standings {
	s := standings{}
	for _, w := range writes {
		for _, r := range w.rankings() {
			s.add(r, w.member(), w.amount())
		}
	}
	return s
}

// ledger is what the callers of one board know.
type ledger struct {
	board string

	mu       sync.Mutex
	issued   write
	inFlight map[write]bool
	exposed  map[write]bool // to a failover: the only writes that may be lost
}

func newLedger(board string) *ledger {
	return &ledger{board: board, inFlight: map[write]bool{}, exposed: map[write]bool{}}
}

func (l *ledger) issue(count int) (writes []write) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for range count {
		writes, l.inFlight[l.issued] = append(writes, l.issued), true
		l.issued++
	}
	return writes
}

func (l *ledger) acknowledge(writes []write) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, w := range writes {
		delete(l.inFlight, w)
	}
}

func (l *ledger) acknowledged() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return int(l.issued) - len(l.inFlight)
}

// expose lets the writes be lost that are in flight now, or are issued before end is called.
func (l *ledger) expose() (end func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for w := range l.inFlight {
		l.exposed[w] = true
	}
	first := l.issued
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for w := first; w < l.issued; w++ {
			l.exposed[w] = true
		}
	}
}

// audit sorts the writes, which must all have been acknowledged, by what the all-time totals say of them.
func (l *ledger) audit(totals map[string]int64) (counted, lost []write, err error) {
	for w := range l.issued {
		switch times := w.timesIn(totals); {
		case times == 1:
			counted = append(counted, w)
		case times == 0 && l.exposed[w]:
			lost = append(lost, w)
		default:
			return nil, nil, fmt.Errorf("board %s: write %d of %d was counted %d times", l.board, w, l.issued, times)
		}
	}
	return counted, lost, nil
}

func TestLedgerNoticesLossAndDoubling(t *testing.T) {
	l := newLedger("b")
	l.acknowledge(l.issue(2))
	end := l.expose()
	l.acknowledge(l.issue(1))
	end()
	l.acknowledge(l.issue(1))
	for total, sound := range map[int64]bool{0o1111: true, 0o1011: true, 0o1110: false, 0o0111: false, 0o1211: false, 0o1112: false} {
		if _, _, err := l.audit(map[string]int64{"m0": total}); (err == nil) != sound {
			t.Errorf("a total of %O: %v", total, err)
		}
	}
}
