package wire

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
)

// items joins count items, each with its number in place of any %d.
func items(count int, item string) string {
	list := make([]string, count)
	for i := range list {
		list[i] = strings.ReplaceAll(item, "%d", fmt.Sprint(i))
	}
	return strings.Join(list, ",")
}

func asSubmission(body []byte) error { _, err := DecodeSubmission(body); return err }
func asRules(body []byte) error      { _, err := DecodeRules(body, "b"); return err }
func asPatch(body []byte) error      { _, err := DecodeRulesPatch(body, "b"); return err }
func asProfile(body []byte) error    { return Decode(body, new(laurel.Profile)) }

func asList(body []byte) error {
	return DecodeIDs(body, new(struct {
		Members []string `json:"members"`
		Friends []string `json:"friends"`
	}))
}

func asBatchItem(body []byte) error {
	var batch Batch
	if err := batch.Decode(body); err != nil || batch.faults[0] == nil {
		return err
	}
	return batch.faults[0]
}

func TestDecodingStopsAtTheLimits(t *testing.T) {
	const many = 100_000
	names, values, objects := items(many, `"n%d":1`), items(many, `"%d"`), items(many, "{}")
	for _, test := range []struct {
		decode      func([]byte) error
		body, field string
	}{
		{asSubmission, `{"segments":{` + names + `}}`, "segments"},
		{asSubmission, `{"segments":{"city":[` + values + `]}}`, "segments.city"},
		{asSubmission, `{"segments":{"city":[` + items(65, "%d") + `]}}`, "segments"},
		{asSubmission, `{"segments":{` + items(9, `"n%d":[]`) + `}}`, "segments"},
		{asSubmission, `{"tiebreaks":{` + names + `}}`, "tiebreaks"},
		{asSubmission, `{"tiebreaks":{` + items(8, `"n%d":1`) + `}}`, "tiebreaks"},
		{asSubmission, `{"data":{` + names + `}}`, "data"},
		{asSubmission, `{"data":{` + items(300, `"n%d":{`+items(300, `"%d":1`)+`}`) + `}}`, "data"},
		{asSubmission, `{"member":[` + values + `]}`, "member"},
		{asBatchItem, `{"scores":[` + objects + `]}`, "scores"},
		{asBatchItem, `{"scores":[{"segments":{` + names + `}}]}`, "scores[0].segments"},
		{asList, `{"members":[` + values + `]}`, "members"},
		{asList, `{"friends":[` + values + `]}`, "friends"},
		{asRules, `{"seasons":[` + objects + `]}`, "seasons"},
		{asRules, `{"periods":[` + values + `]}`, "periods"},
		{asPatch, `{"keep":{` + names + `}}`, "keep"},
		{asPatch, `{"tiebreaks":[` + objects + `]}`, "tiebreaks"},
		{asProfile, `{"data":{` + names + `}}`, "data"},
	} {
		body := []byte(test.body)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := test.decode(body)
		runtime.ReadMemStats(&after)
		if refusal, ok := errors.AsType[*laurel.Error](err); !ok || refusal.Code != "invalid" || !strings.Contains(refusal.Detail, strings.TrimPrefix(test.field, "scores[0].")) {
			t.Errorf("%.40s gave %#v; want invalid, about %s", body, err, test.field)
		}
		if built := after.TotalAlloc - before.TotalAlloc; built > 1<<20 {
			t.Errorf("%.40s built %d bytes before it was refused", body, built)
		}
	}
}

func TestWhatIsAtTheLimitsIsRead(t *testing.T) {
	padding := strings.Repeat(" ", maxUnmeasured)
	season := `{"name":"s%d","starts_at":"2026-01-01T00:00:00Z","ends_at":"2026-01-01T00:00:00Z"}`
	for body, decode := range map[string]func([]byte) error{
		`{"segments":{` + items(8, `"n%d":[`+items(8, "%d")+`]`) + `}}`: asSubmission,
		`{"segments":{"city":[` + items(500, `"same"`) + `]}}`:          asSubmission,
		`{"tiebreaks":{` + items(7, `"n%d":1`) + `}}`:                   asSubmission,
		`{"data":{"members":[` + items(1010, "0") + `]}}`:               asSubmission,
		`{"members":[` + items(MaxItems, "%d") + `]}`:                   asList,
		`{"friends":[` + items(MaxFriends, "%d") + `]}`:                 asList,
		`{"seasons":[` + items(maxSeasons, season) + `]}`:               asRules,
	} {
		if err := decode([]byte(body + padding)); err != nil {
			t.Errorf("%.40s: %v", body, err)
		}
	}
}
