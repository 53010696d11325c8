package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// playThree leaves ratings of 1531.3, 1485.44 and 1483.26.
func playThree(b board, first string) {
	b.play("1", first, "bo")
	b.play("2", "bo", "cy")
	b.play("3", first, "bo")
}

const afterThree = "1 ana 1531.3, 2 bo 1485.44, 3 cy 1483.26"

func (s server) partitionOf(id string) store.Partition {
	return must(s.engine.Catalog.Load(s.t.Context(), id))(s.t).Partition(0)
}

func TestAnAmendmentIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		const matchStored = 3 // after its job and its item of the audit
		for rules, want := range map[string]string{eloRules: afterThree, leagueRules: "1 ana 6, 2 bo 3, 3 cy 0"} {
			atEveryCrash(t, s, matchStored, rules,
				func(b board) { playThree(b, "ana"); b.play("1", "di", "ana") },
				func(_ server, b board) error { return errOf(b.PutMatch(t.Context(), "1", finish("ana", "bo"))) },
				func(b board) {
					b.shows("", want)
					equal(t, s.traces(`"di`), nil)
					succeed(t, b.Delete(t.Context()))
				})
		}
	})
}

func TestARunOfATaskThatIsLateWritesNothing(t *testing.T) {
	s := embeddedSite(t)
	slow, other := s.server(), s.server()
	b := other.create("b", eloRules)
	b.play("1", "bo", "ana")
	slow.tap.interpose("rank", func() {
		s.advance(time.Minute)
		playThree(b, "ana") // the first is a retry, which finishes the task
	})
	slow.board("b").play("1", "ana", "bo")
	b.shows("", afterThree)
}

func TestAnErasedMembersMatchesStillCount(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		atEveryCrash(t, s, jobRecorded, `{"periods": ["all", "day"], "matches": {"system": "elo"}}`,
			func(b board) { playThree(b, erased); b.play("1", "bo", erased) },
			func(victim server, _ board) error { return victim.Member(erased).Erase(t.Context()) },
			func(b board) {
				equal(t, s.traces(erased), nil)
				equal(t, s.filesWithErased(), nil)
				first := must(b.Match(t.Context(), "1", laurel.MatchView{}))(t).Match
				first.Sides[0].Place = 3
				must(b.PutMatch(t.Context(), "1", first))(t)
				b.shows("day", "1 bo 1485.44, 2 cy 1483.26")
				equal(t, damageIn(t, db), nil)
			})
	})
}

func TestAMatchWaitsForItsMembersErasure(t *testing.T) {
	s := embeddedSite(t)
	eraser, other := s.server(), s.server()
	b := other.create("b", eloRules)
	b.play("1", "ana", "bo")
	eraser.tap.interpose("rank", func() { // she is out of the matches, and still has her entry
		s.advance(time.Minute)
		b.play("2", "ana", "cy")
	})
	succeed(t, eraser.Member("ana").Erase(t.Context()))
	b.shows("", "1 ana 1516, 2 bo 1484, 3 cy 1484")
}

func TestDoctorNoticesALostHead(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	playThree(db.create("b", eloRules), "ana")
	must(store.Apply(t.Context(), s.store, db.partitionOf("b"), store.Delete(layout.MatchHead, layout.HeadKey)))(t)
	equal(t, len(damageIn(t, db)), 1)
	s.advance(time.Minute)
	must(db.Repair(t.Context()))(t)
	equal(t, damageIn(t, db), nil)
}

func TestDoctorPlaysTheMatchesAgain(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	steps := layout.PeriodOf("all", "all").Steps()
	for name, spoil := range map[string]func(rows map[string][]store.Row, ranking store.Table) store.Edit{
		"an entry is lost": func(_ map[string][]store.Row, ranking store.Table) store.Edit { return store.Delete(ranking, "cy") },
		"an entry is another's": func(rows map[string][]store.Row, ranking store.Table) store.Edit {
			return store.Set(ranking, "cy", rows[ranking.Name][0].Content)
		},
		"an entry has no matches": func(rows map[string][]store.Row, ranking store.Table) store.Edit {
			return store.Set(ranking, "di", rows[ranking.Name][0].Content)
		},
		"a step is lost": func(rows map[string][]store.Row, _ store.Table) store.Edit {
			return store.Delete(steps, rows[steps.Name][0].Key)
		},
		"a step has another rating": func(rows map[string][]store.Row, _ store.Table) store.Edit {
			step := must(match.DecodeStep(rows[steps.Name][0]))(t)
			step.Rating.Mean += 0.001
			return store.Set(steps, rows[steps.Name][0].Key, step.Content())
		},
		"a step has no match": func(rows map[string][]store.Row, _ store.Table) store.Edit {
			return store.Set(steps, layout.StepKey("cy", "", layout.MatchPosition(1, 1)), rows[steps.Name][0].Content)
		},
		"the index lacks a match": func(rows map[string][]store.Row, _ store.Table) store.Edit {
			return store.Delete(layout.MatchIndex, rows[layout.MatchIndex.Name][0].Key)
		},
	} {
		b := db.create("b", eloRules)
		playThree(b, "ana")
		p, rows, ranking := db.partitionOf("b"), map[string][]store.Row{}, store.Table{}
		for _, table := range must(s.store.Tables(t.Context(), p, store.Span{Limit: 100}))(t) {
			rows[table.Name] = must(store.ReadOne(t.Context(), s.store, p, store.Query{Op: store.Range, Table: table, Span: store.Span{Limit: 100}}))(t).Rows
			if strings.HasSuffix(table.Name, "/rank") {
				ranking = table
			}
		}
		played := func() []string {
			return slices.DeleteFunc(s.traces(p.Name), func(row string) bool { return strings.Contains(row, layout.MatchHead.Name) })
		}
		sound := played()
		must(store.Apply(t.Context(), s.store, p, spoil(rows, ranking)))(t)
		if damage := damageIn(t, db); len(damage) != 1 {
			t.Fatalf("%s, and doctor says %q", name, damage)
		}
		equal(t, slices.ContainsFunc(must(db.Repair(t.Context()))(t), func(f laurel.Finding) bool { return f.Repaired }), true)
		equal(t, played(), sound)
		succeed(t, b.Delete(t.Context()))
	}
}

func TestDoctorFindsNothingWhileMatchesArePlayed(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	b, members := db.create("b", eloRules), numbered("m", 6)
	concurrently(t, 2, func(caller int) error {
		for i := range 200 {
			if caller == 0 {
				if err := errOf(b.PutMatch(t.Context(), fmt.Sprint(i%150), finish(members[i%6], members[(i+1+i%4)%6]))); err != nil {
					return err
				}
			} else if damage := damageIn(t, db); damage != nil {
				return fmt.Errorf("doctor says %q", damage)
			}
		}
		return nil
	})
}

func TestABackupOfChangingMatchesRestoresToTheirReplay(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for scan, reached := 1, true; reached; scan++ {
		s := embeddedSite(t)
		b := s.server().create("b", `{"matches": {"system": "elo", "min_matches": 2}}`)
		playThree(b, "ana")
		reached = false
		tapped := &scanTap{Store: s.store, countdown: scan, meanwhile: func() {
			reached = true
			b.play("4", "di", "cy")
			succeed(t, b.DeleteMatch(t.Context(), "2"))
		}}
		file, location := backupOf(t, server{rigged: must(openOver(t.Context(), s.store, tapped, s.options()))(t)}), t.TempDir()
		succeed(t, restoreFrom(t.Context(), location, file, nil))
		restored := openRestored(t, location, *s.options())
		b = restored.board("b")
		b.shows("", map[string]string{"2": "1 ana 1531.3, 2 bo 1485.44", "4": "1 ana 1530.53, 2 bo 1469.47"}[b.matchIDs("cy")])
		equal(t, damageIn(t, restored), nil)
	}
}

func TestAChangeTooFarBackOnALadderIsRefused(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", eloRules)
	b.play("0", "ana", "bo")
	b.play("1", "ana", "bo")
	later := make([]store.Edit, plan.MaxLaterMatches) // stored directly, which is far quicker
	for i := range later {
		m := match.Match{At: friday.UnixMicro() + 10, Serial: int64(i), Sides: []match.Side{{Members: []string{"cy"}, Kind: match.Adjusted}}}
		later[i] = store.Set(layout.Matches, fmt.Sprint("later", i), m.Content())
	}
	must(store.Apply(t.Context(), s.store, db.partitionOf("b"), later...))(t)

	refused(t, b.DeleteMatch(t.Context(), "0"), laurel.ErrInvalid, "100001")
	refused(t, b.tryEnter("early", `{"at": "2026-03-27T10:00:00Z", "adjust": [{"member": "di", "score": 1}]}`), laurel.ErrInvalid, "100001")
	b.play("0", "ana", "bo") // a retry changes nothing
	succeed(t, b.DeleteMatch(t.Context(), "1"))
	b.shows("", "1 ana 1516, 2 bo 1484")
}
