package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/laureltype"
)

const anaScores = `"member": "ana", "score": 5`

func validate(t *testing.T, set *rules.Set, fields string) (*rules.Submission, error) {
	t.Helper()
	valid := new(rules.Submission)
	return valid, set.Validate(valid, new(parsed[laureltype.Submission](t, fields)), friday, friday.UnixMicro())
}

func accepted(t *testing.T, set *rules.Set, fields string) *rules.Submission {
	t.Helper()
	valid, err := validate(t, set, fields)
	succeed(t, err)
	return valid
}

func cities(count int) string {
	values := make([]string, count)
	for i := range values {
		values[i] = fmt.Sprintf(`"c%d"`, i)
	}
	return anaScores + `, "segments": {"city": [` + strings.Join(values, ",") + `]}`
}

func TestABadSubmissionIsRefusedByItsField(t *testing.T) {
	const league = `"periods": ["day"], "segments": ["city"], ` + oneLeague
	for _, test := range []struct{ rules, sent, field string }{
		{``, `"score": 5`, "member"},
		{``, `"member": "ana"`, "score"},
		{``, `"member": "ana", "score": 1.5`, "score"},
		{``, anaScores + `, "operator": "decay"`, "operator"},
		{``, anaScores + `, "actor": "bo"`, "actor"},
		{``, anaScores + `, "at": "2026-03-27T10:05:01Z"`, "at"},
		{``, anaScores + `, "at": "0999-01-01T00:00:00Z"`, "at"},
		{``, anaScores + `, "timezone": "Mars/Olympus"`, "timezone"},
		{``, anaScores + `, "period": "day"`, "period"},
		{``, anaScores + `, "tiebreaks": {"t": 1}`, "tiebreaks.t"},
		{``, cities(1), "segments.city"},
		{`"tiebreaks": [{"name": "t"}]`, anaScores, "tiebreaks.t"},
		{decaying, anaScores + `, "operator": "sum"`, "operator"},
		{decaying, `"member": "ana", "score": 0`, "score"},
		{`"periods": ["day"], "rollup": true`, anaScores + `, "period": "day"`, "period"},
		{`"periods": ["day", "last:3d"]`, anaScores + `, "period": "last:3d"`, "period"},
		{levelTotal, anaScores, "segments.level"},
		{levelTotal, anaScores + `, "segments": {"level": ["a", "b"]}`, "segments.level"},
		{league, anaScores + `, "period": "day"`, "period"},
		{league, anaScores + `, "timezone": "UTC"`, "timezone"},
		{league, anaScores + `, "segments": {"league": "bronze-1"}`, "segments.league"},
	} {
		t.Run(test.sent, func(t *testing.T) {
			refused(t, errOf(validate(t, create(t, test.rules), test.sent)), laureltype.ErrInvalid, test.field)
		})
	}
}

func TestTheBoundsThemselvesAreAllowed(t *testing.T) {
	set := create(t, `"type": "decimal", "min_score": 1, "max_score": 2`)
	equal(t, accepted(t, set, `"member": "ana", "score": 1`).Offer.Entry.Columns[0], 100)
	equal(t, accepted(t, set, `"member": "ana", "score": 2`).Offer.Entry.Columns[0], 200)
	refused(t, errOf(validate(t, set, `"member": "ana", "score": 0.99`)), laureltype.ErrOutOfRange, "score")
	refused(t, errOf(validate(t, set, `"member": "ana", "score": 2.01`)), laureltype.ErrOutOfRange, "score")
}

func TestASubmissionCountsInAtMost64Rankings(t *testing.T) {
	for given, most := range map[string]int{
		`"periods": ["all"]`:               63,
		`"periods": ["day", "last:3d"]`:    31,
		`"periods": ["day"], ` + oneLeague: 62,
	} {
		set := create(t, `"segments": ["city"], `+given)
		accepted(t, set, cities(most))
		refused(t, errOf(validate(t, set, cities(most+1))), laureltype.ErrInvalid, "segments")
	}
}

func TestASubmissionCountsInTheOpenPeriodsThatHoldItsTime(t *testing.T) {
	const thursday = `, "at": "2026-03-26T10:00:00Z"`
	for _, test := range []struct{ rules, sent, want string }{
		{`"periods": ["week", "all", "day"]`, ``, "2026-W13 all 2026-03-27"},
		{`"periods": ["hour"]`, `, "at": "2026-03-27T10:05:00Z"`, "2026-03-27T10Z"},
		{`"periods": ["day", "all"]`, `, "period": "day-1"`, "2026-03-26"},
		{`"periods": ["day"]`, `, "timezone": "Pacific/Kiritimati"`, "2026-03-28"},
		{`"periods": ["season", "all"], "seasons": [` + summer + `]`, ``, "all"},
		{`"periods": ["day", "week"], "close_after": "1h"`, thursday, "2026-W13"},
		{`"periods": ["day", "week"], "keep": {"day": 0}`, thursday, "2026-W13"},
		{`"periods": ["day", "week"], "close_after": "1h", "rollup": true`, thursday, ""},
		{`"periods": ["day", "last:2d", "all"]`, thursday, "2026-03-26 last:2d all"},
		{`"periods": ["day", "last:2d"]`, `, "at": "2026-03-25T23:59:59Z"`, "2026-03-25"},
		{`"periods": ["day"], ` + oneLeague, thursday, ""},
	} {
		equal(t, idsOf(accepted(t, create(t, test.rules), anaScores+test.sent).Periods), test.want)
	}
}

func TestSegmentsComeOnceEachInByteOrderAfterTheWholeBoard(t *testing.T) {
	valid := accepted(t, create(t, `"segments": ["mode", "city"]`), anaScores+`, "segments": {"mode": "x", "city": ["b", "a", "b"]}`)
	equal(t, valid.Segments, []string{"", "city:a", "city:b", "mode:x"})
}

func TestASumMayLeaveTiebreaksOut(t *testing.T) {
	set := create(t, `"tiebreaks": [{"name": "a"}, {"name": "b"}], "log": "1h"`)
	valid := accepted(t, set, anaScores+`, "operator": "sum", "tiebreaks": {"b": 7}`)
	equal(t, valid.Offer.Operator, merge.Sum)
	equal(t, valid.Offer.Entry.Columns[:3], []int64{5, 0, 7})
	equal(t, []bool{valid.Sent.Given.Has(0), valid.Sent.Given.Has(1), valid.Sent.Given.Has(2)}, []bool{true, false, true})
}

func TestACorrectionIsForOneRankingOfMembersAndIgnoresTheBounds(t *testing.T) {
	set := create(t, guildTeams+`, "periods": ["day", "last:3d"], "max_score": 1`)
	nine := &laureltype.Correction{Score: laureltype.Int(9)}
	valid, err := set.ValidateCorrection("ana", laureltype.View{Period: "day-1", Segment: "guild:owls"}, nine, friday)
	succeed(t, err)
	equal(t, valid.Table, set.Ranking(period(t, set, "day-1"), "guild:owls").Table)
	equal(t, valid.Offer.Entry.Columns[0], 9)

	refused(t, errOf(set.ValidateCorrection("ana", laureltype.View{By: "guild"}, nine, friday)), laureltype.ErrInvalid, "by")
	refused(t, errOf(set.ValidateCorrection("ana", laureltype.View{Period: "last:3d"}, nine, friday)), laureltype.ErrInvalid, "period")
	zero := &laureltype.Correction{Score: laureltype.Int(0)}
	refused(t, errOf(create(t, decaying).ValidateCorrection("ana", laureltype.View{}, zero, friday)), laureltype.ErrInvalid, "score")
}

func TestAScoreBeyondItsTypeIsOutOfRange(t *testing.T) {
	refused(t, errOf(validate(t, create(t, ``), `"member": "ana", "score": 9223372036854775808`)), laureltype.ErrOutOfRange, "score")
}

func TestSettingATotalNeedsAPeriodWhereThereAreSeveral(t *testing.T) {
	validate := func(board, fields string) error {
		sent := parsed[laureltype.Submission](t, `"member": "ana", "score": 1, "operator": "latest"`+fields)
		return create(t, board).Validate(new(rules.Submission), &sent, friday, friday.UnixMicro())
	}
	refused(t, validate(`"operator": "sum", "periods": ["all", "day"]`, ``), laureltype.ErrInvalid, "period")
	succeed(t, validate(`"operator": "sum", "periods": ["all", "day"]`, `, "period": "all"`))
	succeed(t, validate(`"operator": "sum", "periods": ["day"]`, ``))
	succeed(t, validate(`"periods": ["all", "day"]`, ``))
}
