package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// audit has a line for each item, newest first, read two at a time.
func (s server) audit(q laurel.AuditQuery) (lines []string) {
	s.t.Helper()
	q.Limit = 2
	for item, err := range s.AllAudit(s.t.Context(), q) {
		succeed(s.t, err)
		lines = append(lines, strings.Join([]string{item.By, item.Action, item.Board, item.Member, item.Detail}, "|"))
	}
	return lines
}

// rowsWith is like traces, but looks in the audit too.
func (s *site) rowsWith(text string) []string {
	return slices.DeleteFunc(s.allRows(), func(row string) bool { return !strings.Contains(row, text) })
}

func TestTheAuditSaysWhoDidWhat(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), laurel.OnBehalfOf(t.Context(), "mia")
		b := srv.create("b", `{"log":"1h","periods":["day"]}`)
		b.put(`{"log":"1h","periods":["day"]}`)
		b.put(`{"log":"2h","periods":["day"],"title":"B"}`)
		b.send(`{"member":"ana","score":5,"id":"one"}`, `{"member":"bo","score":6}`)
		must(b.Correct(ctx, "bo", laurel.Correction{Score: laurel.Int(4), Data: []byte(`{"private":1}`)}, laurel.View{}))(t)
		must(b.Void(ctx, "ana", laurel.VoidQuery{IDs: []string{"one"}}))(t)
		succeed(t, b.Ban(ctx, "ana"))
		succeed(t, b.Unban(ctx, "ana"))
		succeed(t, srv.Member("ana").Ban(ctx))
		must(b.Remove(ctx, "bo", laurel.Scope{Period: "day"}))(t)
		succeed(t, b.Clear(ctx, laurel.Scope{}))
		succeed(t, b.Delete(ctx))

		all := []string{
			"mia|delete_board|b||",
			"mia|clear|b||",
			"mia|remove|b|bo|period: 2026-03-27",
			"mia|ban||ana|",
			"mia|unban|b|ana|",
			"mia|ban|b|ana|",
			"mia|void|b|ana|ids: one",
			"mia|correct|b|bo|score: 4; period: 2026-03-27",
			`library|change_rules|b||log: "1h" → "2h"; title: none → "B"`,
			"library|create_board|b||",
		}
		other := s.server()
		equal(t, other.audit(laurel.AuditQuery{}), all)
		equal(t, other.audit(laurel.AuditQuery{Member: "ana"}), all[3:7])
		equal(t, other.audit(laurel.AuditQuery{Member: "ana", Board: "b"}), all[4:7])
		equal(t, len(other.audit(laurel.AuditQuery{Board: "b"})), len(all)-1)
		equal(t, other.audit(laurel.AuditQuery{Member: "an"}), nil)
		equal(t, must(other.Audit(ctx, laurel.AuditQuery{}))(t).Items[0].At, friday)
	})
}

func TestARefusedActionIsNotInTheAudit(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), t.Context()
		b := srv.create("b", `{}`)
		b.add("ana", 1)
		refused(t, errOf(b.Correct(ctx, "bo", laurel.Correction{Score: laurel.Int(4)}, laurel.View{})), laurel.ErrEntryNotFound)
		stale := laurel.Correction{Score: laurel.Int(4), IfScore: laurel.Int(9)}
		refused(t, errOf(b.Correct(ctx, "ana", stale, laurel.View{})), laurel.ErrPreconditionFailed)
		refused(t, b.tryPut(`{"order":"asc"}`), laurel.ErrRuleLocked)
		refused(t, srv.Board("none").Ban(ctx, "bo"), laurel.ErrBoardNotFound)
		equal(t, srv.audit(laurel.AuditQuery{}), []string{"library|create_board|b||"})
		equal(t, s.rowsWith(`"bo\x00`), nil)
	})
}

func TestNoCrashLeavesAnActionOutOfTheAudit(t *testing.T) {
	t.Parallel()
	actions := map[string]func(board) error{
		"ban":    func(b board) error { return b.Ban(t.Context(), "ana") },
		"clear":  func(b board) error { return b.Clear(t.Context(), laurel.Scope{}) },
		"remove": func(b board) error { return errOf(b.Remove(t.Context(), "ana", laurel.Scope{})) },
		"void":   func(b board) error { return errOf(b.Void(t.Context(), "ana", laurel.VoidQuery{Since: friday})) },
		"correct": func(b board) error {
			return errOf(b.Correct(t.Context(), "ana", laurel.Correction{Score: laurel.Int(4)}, laurel.View{}))
		},
	}
	s := embeddedSite(t)
	survivor := s.server()
	for action, act := range actions {
		for writes, isCut := 0, true; isCut; writes++ {
			b := survivor.create(fmt.Sprint(action, writes), `{"log":"24h"}`)
			b.add("ana", 1)
			before := lineup(b.page(laurel.View{}).Entries)
			victim := s.server()
			s.advance(time.Second)
			crashed := victim.tap.crashAfter(writes)
			_ = act(victim.board(b.ID()))
			isCut = crashed.Load()
			s.advance(time.Minute)
			survivor.runJobs()

			hasActed := lineup(b.page(laurel.View{}).Entries) != before
			newest := survivor.audit(laurel.AuditQuery{Board: b.ID()})[0]
			if hasActed && !strings.Contains(newest, "|"+action+"|") || !isCut && !hasActed {
				t.Errorf("%s, with a crash after %d writes: took effect: %v; the newest item is %s", action, writes, hasActed, newest)
			}
		}
	}
}

func TestTheAuditHasImportsAmendedMatchesAndTimedBans(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), t.Context()
		b := srv.create("b", `{}`)
		for _, id := range []string{"1", "2", "3"} {
			rows := laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Digest: "f", Rows: 3}, Scores: []laurel.Submission{{Member: "ana", Score: laurel.Int(1), ID: id}}}
			must(b.SubmitImport(ctx, rows))(t)
		}
		succeed(t, b.BanWith(ctx, "ana", laurel.BanTerms{Reason: "speed hack", Until: friday.Add(time.Hour), By: "mia"}))
		s.advance(time.Hour)
		srv.runJobs()
		equal(t, srv.audit(laurel.AuditQuery{Board: "b"}), []string{
			"laurel|unban|b|ana|", "mia|ban|b|ana|until: 2026-03-27T11:00:00Z; reason: speed hack", "library|import|b||rows: 3; digest: f", "library|create_board|b||",
		})

		ladder := srv.create("ladder", `{"matches":{"system":"elo"}}`)
		const sides = `"sides":[{"member":"ana","score":1},{"member":"bo","score":0}]`
		for _, put := range [][2]string{{"1", `{` + sides + `}`}, {"1", `{` + sides + `}`}, {"late", `{"at":"2026-03-01T00:00:00Z",` + sides + `}`}, {"1", `{"weight":2,` + sides + `}`}} {
			must(ladder.PutMatch(ctx, put[0], parsed[laurel.Match](t, put[1])))(t)
		}
		succeed(t, ladder.DeleteMatch(ctx, "late"))
		refused(t, ladder.DeleteMatch(ctx, "late"), laurel.ErrMatchNotFound)
		equal(t, srv.audit(laurel.AuditQuery{Board: "ladder"}), []string{
			"library|delete_match|ladder||match: late", "library|amend_match|ladder||match: 1", "library|create_board|ladder||",
		})
	})
}

func TestARebuildIsInTheAudit(t *testing.T) {
	t.Parallel()
	srv := embeddedSite(t).server()
	must(srv.create("b", `{}`).Rebuild(t.Context(), func(rules *laurel.Rules) error { rules.Order = laurel.OrderAsc; return nil }))(t)
	equal(t, srv.audit(laurel.AuditQuery{})[0], `library|rebuild|b||order: "desc" → "asc"`)
}

func TestErasureReachesTheAudit(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), t.Context()
		b := srv.create("b", `{"log":"1h"}`)
		must(b.Void(ctx, erased, laurel.VoidQuery{IDs: []string{"run-of-" + erased}}))(t)
		must(b.Remove(ctx, "stays", laurel.Scope{}))(t)
		succeed(t, srv.Member(erased).Erase(ctx))
		equal(t, srv.audit(laurel.AuditQuery{}), []string{"library|erase|||", "library|remove|b|stays|", "library|void|b||", "library|create_board|b||"})
		equal(t, s.rowsWith(erased), nil)
		equal(t, s.filesWithErased(), nil)
	})
}

func TestLiftingABanDoesNotBringAnErasedIDBack(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), t.Context()
		lifted, timed, member := srv.create("lifted", `{}`), srv.create("timed", `{}`), srv.Member(erased)
		succeed(t, lifted.Ban(ctx, erased))
		succeed(t, timed.BanWith(ctx, erased, laurel.BanTerms{Until: friday.Add(time.Hour)}))
		succeed(t, member.Ban(ctx))
		succeed(t, member.Erase(ctx))

		succeed(t, lifted.Unban(ctx, erased))
		succeed(t, member.Unban(ctx))
		s.advance(time.Hour)
		srv.runJobs()
		equal(t, srv.audit(laurel.AuditQuery{})[:3], []string{"laurel|unban|timed||", "library|unban|||", "library|unban|lifted||"})
		equal(t, s.rowsWith(erased), nil)

		succeed(t, lifted.Ban(ctx, "ana"))
		s.advance(91 * day)
		succeed(t, srv.engine.Audit.Prune(ctx))
		succeed(t, lifted.Unban(ctx, "ana"))
		equal(t, srv.audit(laurel.AuditQuery{}), []string{"library|unban|lifted|ana|"})
	})
}

func TestPopsHaveAnItemAMinute(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	srv := s.server()
	b := srv.create("b", `{}`)
	for range 4 {
		b.add("ana", 1)
		must(b.Pop(t.Context(), laurel.PopQuery{}))(t)
		s.advance(30 * time.Second)
	}
	equal(t, srv.audit(laurel.AuditQuery{}), []string{"library|pop|b||period: all", "library|pop|b||period: all", "library|create_board|b||"})
}

func TestAnImportThatHasEndedSharesNoItemWithTheNext(t *testing.T) {
	t.Parallel()
	srv, ctx := embeddedSite(t).server(), t.Context()
	b := srv.create("b", `{}`)
	for _, id := range []string{"1", "2"} {
		must(b.SubmitImport(ctx, laurel.ImportBatch{Scores: []laurel.Submission{{Member: "ana", Score: laurel.Int(1), ID: id}}}))(t)
		must(b.SubmitImport(ctx, laurel.ImportBatch{ImportInfo: laurel.ImportInfo{State: laurel.ImportComplete}}))(t)
	}
	equal(t, srv.audit(laurel.AuditQuery{}), []string{"library|import|b||", "library|import|b||", "library|create_board|b||"})
}

func TestTheAuditKeepsNinetyDaysOfBoundedItems(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv, ctx := s.server(), t.Context()
		b := srv.create("b", `{"log":"1h"}`)
		must(b.Remove(ctx, "early", laurel.Scope{}))(t)
		s.advance(time.Second)
		must(b.Void(ctx, "late", laurel.VoidQuery{IDs: numbered("é", 1000)}))(t)

		s.advance(90*day - time.Second)
		equal(t, len(srv.audit(laurel.AuditQuery{})), 3)
		s.advance(time.Second)
		equal(t, srv.audit(laurel.AuditQuery{Member: "early"}), nil)
		succeed(t, srv.engine.Audit.Prune(ctx))
		equal(t, s.rowsWith("early"), nil)
		left := must(srv.Audit(ctx, laurel.AuditQuery{Board: "b"}))(t).Items
		if len(left) != 1 || len(left[0].Detail) > 2048 || !strings.HasSuffix(left[0].Detail, "…") {
			t.Errorf("left: %+v", left)
		}
	})
}

func TestAFullStoreTakesDeletesAndAuditsThem(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	srv, ctx := s.server(), t.Context()
	b := srv.create("b", `{}`)
	b.add("ana", 1)
	must(srv.CreateKey(ctx, laurel.KeyTerms{Name: "leaked", Role: laurel.RoleAdmin}))(t)

	s.redis.Do("CONFIG", "SET", "maxmemory", "1")
	refused(t, errOf(b.Correct(ctx, "ana", laurel.Correction{Score: laurel.Int(4)}, laurel.View{})), laurel.ErrUnavailable)
	succeed(t, srv.DeleteKey(ctx, "leaked"))
	must(b.Remove(ctx, "ana", laurel.Scope{}))(t)
	succeed(t, srv.Member("ana").Erase(ctx))
	succeed(t, b.Clear(ctx, laurel.Scope{}))
	succeed(t, b.Delete(ctx))
	equal(t, srv.audit(laurel.AuditQuery{}), []string{
		"library|delete_board|b||", "library|clear|b||", "library|erase|||", "library|remove|b||", "library|delete_key|||name: leaked",
		"library|create_key|||name: leaked; role: admin", "library|create_board|b||",
	})
}
