package rules_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/laureltype"
)

func TestOnlyABoardOfTimesReadsAClock(t *testing.T) {
	const lap = `"member": "ana", "score": "1:02.5"`
	equal(t, accepted(t, create(t, `"format": "time"`), lap).Offer.Entry.Columns[0], 62_500)
	refused(t, errOf(validate(t, create(t, `"type": "decimal"`), lap)), laureltype.ErrInvalid, "score")
}

func TestABoundMayLieBetweenTwoScores(t *testing.T) {
	floor, exact, err := create(t, ``).ParseBound("gte", laureltype.Text("-1.5"))
	succeed(t, err)
	equal(t, []any{floor, exact}, []any{int64(-2), false})
}

func TestAnEntryIsShownAsItWasSent(t *testing.T) {
	set := create(t, `"type": "decimal", "tiebreaks": [{"name": "laps"}]`)
	valid := accepted(t, set, `"member": "ana", "score": 1.25, "tiebreaks": {"laps": 3}, "data": {"v":1}`)
	var shown laureltype.Entry
	set.Show(&shown, &valid.Offer.Entry, friday.Add(day))
	equal(t, []any{shown.Score.String(), shown.Tiebreaks["laps"].String(), string(shown.Data), shown.At}, []any{"1.25", "3", `{"v":1}`, friday})
}

func TestALogItemIsShownAsItWasSent(t *testing.T) {
	refused(t, create(t, ``).CheckLog(), laureltype.ErrInvalid, "")
	set := create(t, `"log": "1h", "periods": ["day"], "segments": ["city"], "tiebreaks": [{"name": "a"}, {"name": "b"}]`)
	succeed(t, set.CheckLog())
	equal(t, set.LogStart(friday), friday.Add(-time.Hour+time.Microsecond).UnixMicro())

	valid := accepted(t, set, cities(1)+`, "id": "x", "operator": "sum", "period": "day-1", "tiebreaks": {"b": 7}`)
	shown := set.ShowItem("ana", &logitem.Item{Sent: *valid.Sent, Offer: valid.Offer}, friday)
	equal(t, []string{shown.ID, string(shown.Operator), shown.Period.ID, shown.Score.String()}, []string{"x", "sum", "2026-03-26", "5"})
	equal(t, shown.Segments, laureltype.Segments{"city": {"c0"}})
	equal(t, shown.Tiebreaks, map[string]laureltype.Number{"b": laureltype.Text("7")})
}
