package suite

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
)

func TestOperators(t *testing.T) {
	// A step is "score@hour", or "score" to arrive at 10:00, and then perhaps a word of data and an override.
	tests := []struct{ name, rules, steps, want string }{
		{"best keeps the higher", `{}`, "5@1 x, 4@2 y", "5@1 x unchanged"},
		{"best keeps the lower if ascending", `{"order": "asc"}`, "5@1 x, 4@2", "4@2"},
		{"best takes an equal row from earlier", `{}`, "5@2 x, 5@1 y", "5@1 y"},
		{"best ignores time if ties do", `{"ties": "member"}`, "5@2 x, 5@1 y", "5@2 x unchanged"},
		{"latest takes a worse row", `{"operator": "latest"}`, "5@1, 4@2", "4@2"},
		{"latest ignores a delayed row", `{"operator": "latest"}`, "5@2 x, 9@1 y", "5@2 x unchanged"},
		{"latest takes the new row on equal times", `{"operator": "latest"}`, "5@2, 4@2", "4@2"},
		{"latest keeps its place on a repeat", `{"operator": "latest"}`, "5@1 x, 5@3 y", "5@1 y unchanged"},
		{"latest remembers when it was repeated", `{"operator": "latest"}`, "5@1, 5@3, 9@2", "5@1 unchanged"},
		{"first keeps the older", `{"operator": "first"}`, "5@2, 9@3, 1@1 x, 7@1 y", "1@1 x unchanged"},
		{"sum adds and subtracts", `{"operator": "sum"}`, "5@1 x, -7@3 y, 1@2", "-1@3 y"},
		{"sum of zero costs no place", `{"operator": "sum"}`, "5@1, 0@3 x", "5@1 x unchanged"},
		{"sum of decimals is exact", `{"operator": "sum", "type": "decimal"}`, "0.1@1, 0.2@1", "0.3@1"},
		{"sum is exact past 2^53", `{"operator": "sum"}`, "9223372036854775806@1, 1@1", "9223372036854775807@1"},
		{"latest sets a total", `{"operator": "sum"}`, "5@1, 2 - latest", "2@10"},
		{"sum adds to a best", `{}`, "5@1, 2@2 - sum", "7@2"},
	}
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		for i, test := range tests {
			t.Run(test.name, func(t *testing.T) {
				b := db.board(fmt.Sprint("b", i)).in(t)
				b.put(test.rules)
				var receipt laurel.Receipt
				for step := range strings.SplitSeq(test.steps, ", ") {
					receipt = must(b.Submit(t.Context(), submissionOf(t, step)))(t)
				}
				e := must(b.Entry(t.Context(), "ana", laurel.View{}))(t)
				got := fmt.Sprintf("%s@%d", e.Score, e.At.Hour())
				if e.Data != nil {
					got += " " + parsed[map[string]string](t, string(e.Data))["word"]
				}
				if !receipt.Results[0].Changed {
					got += " unchanged"
				}
				equal(t, got, test.want)
			})
		}
	})
}

func submissionOf(t *testing.T, step string) laurel.Submission {
	words := append(strings.Fields(step), "-", "-")
	value, hour, timed := strings.Cut(words[0], "@")
	s := laurel.Submission{Member: "ana", Score: laurel.Text(value), Operator: laurel.Operator(strings.Trim(words[2], "-"))}
	if timed {
		s.At = friday.Truncate(day).Add(must(time.ParseDuration(hour + "h"))(t))
	}
	if words[1] != "-" {
		s.Data = fmt.Appendf(nil, `{"word": %q}`, words[1])
	}
	return s
}

func TestLatestWithoutATimeAlwaysCounts(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "latest"}`)
	equal(t, scoresOf(b.send(`{"member": "ana", "score": 1, "at": "2026-03-27T10:05:00Z"}`, `{"member": "ana", "score": 2}`)), "all=2")
}

func TestNumbersLeaveDigitForDigit(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		for i, test := range []struct{ rules, sent, want string }{
			{`{}`, "-9223372036854775808 9007199254740992 9007199254740993 1e3 5.0 9223372036854775807",
				"9223372036854775807 9007199254740993 9007199254740992 1000 5 -9223372036854775808"},
			{`{"type": "decimal", "decimals": 9}`, "0.000000001 -0.5 1.10", "1.1 0.000000001 -0.5"},
			{`{"type": "float"}`, "5e-324 -1.7976931348623157e308 0.1 -0", "0.1 5e-324 0 -1.7976931348623157e+308"},
			{`{"format": "time"}`, "2:09:43 1:23.456 83.455", "83.455 83.456 7783"},
		} {
			b := db.create(fmt.Sprint("b", i), test.rules)
			for text := range strings.FieldsSeq(test.sent) {
				must(b.Submit(t.Context(), laurel.Submission{Member: text, Score: laurel.Text(text)}))(t)
			}
			var got []string
			for _, e := range b.page(laurel.View{}).Entries {
				got = append(got, e.Score.String())
			}
			equal(t, strings.Join(got, " "), test.want)
		}
	})
}

func TestOverflowInOneRankingChangesNone(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "sum", "periods": ["day", "all"], "segments": ["city"], "rate_limit": {"count": 2, "per": "1h"}}`)
		b.send(`{"member": "ana", "score": 9223372036854775807, "period": "all"}`)
		before := s.rows()
		refused(t, errOf(b.try(`{"member": "ana", "score": 1, "id": "r", "actor": "bo", "segments": {"city": "x"}}`)), laurel.ErrOutOfRange)
		equal(t, s.rows(), before)
		equal(t, scoresOf(b.send(`{"member": "ana", "score": -1, "id": "r", "actor": "bo"}`)), "2026-03-27=-1 all=9223372036854775806")
	})
}

func TestBadSubmissionsAreRefusedByName(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	plain := db.create("plain", `{"segments": ["city"], "periods": ["all", "day"], "min_score": -5, "max_score": 5}`)
	tied := db.create("tied", `{"type": "decimal", "tiebreaks": [{"name": "time"}]}`)
	trend := db.create("trend", `{"operator": "decay", "half_life": "1h"}`)
	steps := db.create("steps", `{"rollup": true, "periods": ["day", "week"]}`)
	before := s.rows()

	type sub = laurel.Submission
	one, invalid := laurel.Int(1), laurel.ErrInvalid
	for _, test := range []struct {
		on    board
		sub   sub
		kind  error
		names string
	}{
		{plain, sub{Score: one}, invalid, "member"},
		{plain, score(strings.Repeat("é", 64)+"x", 1), invalid, "128"},
		{plain, score("a\nb", 1), invalid, "control"},
		{plain, score("a\u0085b", 1), invalid, "control"},
		{plain, score(" a", 1), invalid, "space"},
		{plain, score("..", 1), invalid, "member"},
		{plain, score("a\xff", 1), invalid, "UTF-8"},
		{plain, sub{Member: "a"}, invalid, "score"},
		{plain, sub{Member: "a", Score: laurel.Text("1.5")}, invalid, "1.5"},
		{plain, sub{Member: "a", Score: laurel.Text("1:30")}, invalid, "score"},
		{plain, sub{Member: "a", Score: laurel.Text("9223372036854775808")}, laurel.ErrOutOfRange, "score"},
		{plain, score("a", 6), laurel.ErrOutOfRange, "max_score"},
		{plain, score("a", -6), laurel.ErrOutOfRange, "min_score"},
		{plain, sub{Member: "a", Score: one, Segments: laurel.Segments{"town": {"x"}}}, invalid, "town"},
		{plain, sub{Member: "a", Score: one, Segments: laurel.Segments{"city": {""}}}, invalid, "segment"},
		{plain, sub{Member: "a", Score: one, Segments: laurel.Segments{"city": {strings.Repeat("x", 65)}}}, invalid, "64"},
		{plain, sub{Member: "a", Score: one, Segments: laurel.Segments{"city": numbered("c", 32)}}, invalid, "66 rankings"},
		{plain, sub{Member: "a", Score: one, At: friday.Add(5*time.Minute + time.Second)}, invalid, "ahead"},
		{plain, sub{Member: "a", Score: one, Timezone: "Mars/Olympus"}, invalid, "timezone"},
		{plain, sub{Member: "a", Score: one, Period: "week"}, invalid, "week"},
		{plain, sub{Member: "a", Score: one, Period: "2026-02-30"}, invalid, "2026-02-30"},
		{plain, sub{Member: "a", Score: one, ID: strings.Repeat("i", 129)}, invalid, "id"},
		{plain, sub{Member: "a", Score: one, Operator: "decay"}, invalid, "operator"},
		{plain, sub{Member: "a", Score: one, Actor: "bo"}, invalid, "actor"},
		{plain, sub{Member: "a", Score: one, Data: []byte(`[1]`)}, invalid, "data"},
		{plain, sub{Member: "a", Score: one, Data: []byte(`{"a":`)}, invalid, "data"},
		{plain, sub{Member: "a", Score: one, Data: dataOfSize(2049)}, invalid, "2048"},
		{tied, score("a", 1), invalid, "tiebreaks.time"},
		{tied, sub{Member: "a", Score: one, Tiebreaks: map[string]laurel.Number{"time": one, "luck": one}}, invalid, "luck"},
		{tied, sub{Member: "a", Score: laurel.Text("1.234"), Tiebreaks: map[string]laurel.Number{"time": one}}, invalid, "1.234"},
		{trend, score("a", 0), invalid, "above zero"},
		{trend, sub{Member: "a", Score: laurel.Text("NaN")}, invalid, "NaN"},
		{trend, sub{Member: "a", Score: one, Operator: "sum"}, invalid, "operator"},
		{steps, sub{Member: "a", Score: one, Period: "day"}, invalid, "period"},
		{db.board("none"), score("a", 1), laurel.ErrBoardNotFound, "none"},
	} {
		t.Run(test.names, func(t *testing.T) { refused(t, errOf(test.on.Submit(t.Context(), test.sub)), test.kind, test.names) })
	}
	refused(t, errOf(plain.SubmitBatch(t.Context(), make([]sub, 1001))), invalid, "1000")
	equal(t, s.rows(), before)
}

func dataOfSize(size int) []byte { return []byte(`{"x":"` + strings.Repeat("x", size-8) + `"}`) }

func TestTheLargestSubmissionFits(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"segments": ["city"], "periods": ["all", "day"], "ties": "member_desc"}`)
		city, member := strings.Repeat("c", 64), strings.Repeat("é", 64)
		receipt := must(b.Submit(t.Context(), laurel.Submission{
			Member: member, Score: laurel.Int(1), At: friday.Add(5 * time.Minute), ID: strings.Repeat("i", 128),
			Segments: laurel.Segments{"city": append(numbered("c", 30), city)}, Data: dataOfSize(2048),
		}))(t)
		equal(t, len(receipt.Results), 64)
		equal(t, must(b.Entry(t.Context(), member, laurel.View{Segment: "city:" + city}))(t).Data, dataOfSize(2048))
	})
}

func TestAFullBatchIsAppliedInOrder(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "latest", "shards": 2, "periods": ["all", "day", "week", "month", "year"]}`)
		var scores []laurel.Submission
		for i := range 1000 {
			scores = append(scores, score(cast[i%3], i))
		}
		scores[999].Score = laurel.Text("many")
		receipt := must(b.SubmitBatch(t.Context(), scores))(t)
		equal(t, []int{receipt.Accepted, len(receipt.Rejected), receipt.Rejected[0].Index}, []int{999, 1, 999})
		b.shows("year", "1 B 998, 2 ab 997, 3 a 996")
		equal(t, must(b.SubmitBatch(t.Context(), nil))(t), laurel.BatchReceipt{})
	})
}

func TestAMissingTiebreakIsZeroUnderSum(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "sum", "tiebreaks": [{"name": "goals"}]}`)
	b.send(`{"member": "bo", "score": 4}`, `{"member": "ana", "score": 3, "tiebreaks": {"goals": 2}}`, `{"member": "ana", "score": 1}`)
	b.shows("", "1 ana 4, 2 bo 4")
}

func TestRateLimitIsASlidingWindow(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"rate_limit": {"count": 2, "per": "1m"}}`)
		limitedFor := func(want time.Duration) {
			t.Helper()
			_, err := b.try(`{"member": "ana", "score": 9, "id": "late"}`)
			refused(t, err, laurel.ErrRateLimited)
			equal(t, retryAfter(err), want)
		}
		b.send(`{"member": "ana", "score": 5, "id": "first"}`)
		s.advance(20 * time.Second)
		equal(t, b.add("ana", 1).Results[0].Changed, false)
		limitedFor(40 * time.Second)
		equal(t, b.send(`{"member": "ana", "score": 5, "id": "first"}`).Duplicate, true)
		b.add("bo", 1)

		s.advance(40*time.Second - time.Microsecond)
		limitedFor(time.Microsecond)
		s.advance(time.Microsecond)
		b.add("ana", 1)
		limitedFor(20 * time.Second)
		s.advance(20 * time.Second)
		equal(t, scoresOf(b.send(`{"member": "ana", "score": 9, "id": "late"}`)), "all=9")
	})
}

func retryAfter(err error) time.Duration {
	refusal, _ := errors.AsType[*laurel.Error](err)
	return refusal.RetryAfter
}

func TestASubmissionThatSkipsRanksAsksTheStoreForNone(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", `{}`)
	var asked []bool
	db.tap.before.Store(new(func(batch store.Batch) bool {
		asked = append(asked, len(batch.Then) > 0)
		return true
	}))
	b.add("ana", 1)
	must(b.Submit(t.Context(), laurel.Submission{Member: "ana", Score: laurel.Int(2), SkipRanks: true}))(t)
	equal(t, asked, []bool{true, false})
}
