package suite

import (
	"slices"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestACappedBoardForgetsTheActorsOfThosePushedOut(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "capacity": 1, "segments": ["city"]}`)
		const top, local, banned, out = `{"member": "top", "score": 9, "actor": "v"}`,
			`{"member": "local", "score": 5, "actor": "v", "segments": {"city": "lima"}}`,
			`{"member": "banned", "score": 5, "actor": "v"}`, `{"member": "out", "score": 1, "actor": "v"}`
		succeed(t, b.Ban(t.Context(), "banned"))
		b.send(out, top, local, banned)
		pairs := func() int { return len(s.traces("/actors-back ")) }
		db.runJobs()
		equal(t, pairs(), 4) // few enough to keep

		var visits []laurel.Submission
		for i, actor := range numbered("v", 10_000) {
			visit := score([]string{"top", "a-" + actor, "z"}[i%3], 1)
			visit.Actor = actor
			visits = append(visits, visit)
		}
		for batch := range slices.Chunk(visits, 1000) {
			must(b.SubmitBatch(t.Context(), batch))(t)
		}
		s.advance(10 * time.Minute)
		db.runJobs()
		equal(t, pairs(), 3+3334)
		equal(t, len(s.traces("/actors ")), pairs())
		for _, again := range []string{top, local, banned} {
			equal(t, slices.ContainsFunc(b.send(again).Results, func(r laurel.Result) bool { return r.Changed }), false)
		}
	})
}
