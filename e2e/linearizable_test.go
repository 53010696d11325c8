//go:build linux

package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var players = [...]string{"ana", "bo", "cy"}

// scores is the state of a sum board whose ties go by member. Only positive amounts are added, so 0 is no entry.
type scores [len(players)]int64

func (s scores) page() (page []entry) {
	for i, score := range s {
		if score > 0 {
			page = append(page, entry{Member: players[i], Score: score})
		}
	}
	slices.SortStableFunc(page, func(a, b entry) int { return cmp.Compare(b.Score, a.Score) })
	for i := range page {
		page[i].Rank = i + 1
	}
	return page
}

type action struct {
	kind   string
	player int
	amount int64
}

// outcome has the fields of every kind of reply. A submission's rank is left out, as it may reflect concurrent ones.
type outcome struct {
	Score     int64   `json:"score"`
	Rank      int     `json:"rank"`
	Total     int     `json:"total"`
	Entries   []entry `json:"entries"`
	Removed   int     `json:"removed"`
	Duplicate bool    `json:"duplicate"` // an earlier attempt was applied
	Results   []struct {
		Score int64 `json:"score"`
	} `json:"results"`
}

var oneRanking = porcupine.Model{
	Init: func() any { return scores{} },
	Step: func(state, input, output any) (bool, any) {
		s, a, got := state.(scores), input.(action), output.(outcome)
		switch a.kind {
		case "submit":
			s[a.player] += a.amount
			return got.Duplicate || got.Results[0].Score == s[a.player], s
		case "remove":
			had := min(s[a.player], 1)
			s[a.player] = 0
			return int64(got.Removed) == had, s
		case "page":
			page := s.page()
			return slices.Equal(got.Entries, page) && got.Total == len(page), s
		}
		if s[a.player] == 0 {
			return got.Rank == 0, s
		}
		page := s.page()
		return slices.Contains(page, entry{players[a.player], got.Score, got.Rank}) && got.Total == len(page), s
	},
}

func (s *server) perform(a action) (got outcome, _ error) {
	const board = "/v1/boards/b"
	var r reply
	switch member := players[a.player]; a.kind {
	case "submit":
		r = s.call("POST", board+"/scores", fmt.Sprintf(`{"member": %q, "score": %d}`, member, a.amount))
	case "remove":
		r = s.call("DELETE", board+"/entries/"+member, "")
	case "page":
		r = s.call("GET", board+"/entries", "")
	default:
		if r = s.call("GET", board+"/entries/"+member, ""); r.status == http.StatusNotFound {
			return got, nil
		}
	}
	if r.status != http.StatusOK {
		return got, fmt.Errorf("%+v: %v", a, r)
	}
	err := json.Unmarshal(r.body, &got)
	return got, err
}

func recordHistory(t *testing.T, servers ...*server) []porcupine.Operation {
	t.Helper()
	const callers, callsEach = 6, 200
	kinds := []string{"submit", "submit", "submit", "entry", "entry", "page", "page", "remove"}
	servers[0].ok("PUT", "/v1/boards/b", `{"operator": "sum", "ties": "member"}`)

	history := make([]porcupine.Operation, callers*callsEach)
	var clock atomic.Int64
	var group errgroup.Group
	for caller := range callers {
		group.Go(func() error {
			dice := newDice(caller)
			for i := range callsEach {
				a := action{kinds[dice.IntN(len(kinds))], dice.IntN(len(players)), 1 + dice.Int64N(9)}
				began := clock.Add(1)
				got, err := servers[dice.IntN(len(servers))].perform(a)
				if err != nil {
					return err
				}
				history[caller*callsEach+i] = porcupine.Operation{ClientId: caller, Input: a, Call: began, Output: got, Return: clock.Add(1)}
			}
			return nil
		})
	}
	must(t, group.Wait())
	return history
}

func TestOneRankingIsLinearizable(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) []*server{
		"embedded": func(t *testing.T) []*server { return []*server{serve(t, t.TempDir())} },
		"redis": func(t *testing.T) []*server {
			url := testenv.Redis(t).URL
			return []*server{serve(t, url), serve(t, url)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			servers := start(t)
			history := recordHistory(t, servers...)
			for _, op := range history {
				if op.Output.(outcome).Removed > 1 {
					t.Errorf("one call removed an entry twice: %+v", op)
				}
			}
			if verdict := judge(history); verdict != porcupine.Ok {
				t.Fatalf("the history is %s", verdict)
			}
			if verdict := judge(withStaleRead(t, servers[0], history)); verdict != porcupine.Illegal {
				t.Errorf("with a stale read, the history is %s", verdict)
			}
		})
	}
}

func judge(history []porcupine.Operation) porcupine.CheckResult {
	return porcupine.CheckOperationsTimeout(oneRanking, history, time.Minute)
}

// withStaleRead doctors a history: it ends with a page that was true once, but misses a write that had returned.
func withStaleRead(t *testing.T, s *server, history []porcupine.Operation) []porcupine.Operation {
	t.Helper()
	read, submit := action{kind: "page"}, action{kind: "submit", amount: 1}
	stale, err := s.perform(read)
	must(t, err)
	receipt, err := s.perform(submit)
	must(t, err)
	end := int64(2 * len(history))
	return append(history,
		porcupine.Operation{Input: submit, Call: end + 1, Output: receipt, Return: end + 2},
		porcupine.Operation{Input: read, Call: end + 3, Output: stale, Return: end + 4})
}
