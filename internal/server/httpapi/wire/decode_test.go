package wire

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
)

var goWords = regexp.MustCompile(`Go |laurel\.|wire\.|json:|jsontext|unmarshal|struct`)

func wantInvalid(t *testing.T, body string, err error, detail string) {
	t.Helper()
	if !errors.Is(err, laurel.ErrInvalid) || !strings.Contains(err.Error(), detail) || goWords.MatchString(err.Error()) {
		t.Errorf("%.200s\n got %v\nwant invalid, with %s", body, err, detail)
	}
}

func TestASubmissionIsReadWhole(t *testing.T) {
	got, err := DecodeSubmission([]byte(`{"member": "ana", "score": 9223372036854775807, "tiebreaks": {"t": "1.5"},
		"segments": {"city": "x", "tag": ["a", "b"]}, "at": "2026-05-04T12:00:00Z", "timezone": "Asia/Seoul", "period": "day",
		"id": "1", "operator": "sum", "only_existing": true, "actor": "bo", "data": {"a":1}}`))
	want := laurel.Submission{
		Member: "ana", Score: laurel.Int(1<<63 - 1), Tiebreaks: map[string]laurel.Number{"t": laurel.Text("1.5")},
		Segments: laurel.Segments{"city": {"x"}, "tag": {"a", "b"}}, At: time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC),
		Timezone: "Asia/Seoul", Period: "day", ID: "1", Operator: "sum", OnlyExisting: true, Actor: "bo", Data: []byte(`{"a":1}`),
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(laurel.Number{})); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}

	got, err = DecodeSubmission([]byte(`{"member": "ana", "at": null, "actor": null, "segments": null}`))
	if err != nil || !got.At.IsZero() || len(got.Segments) != 0 {
		t.Errorf("nulls gave %+v, %v; want them absent", got, err)
	}
}

func TestARefusalNamesTheFieldTheValueAndTheMend(t *testing.T) {
	for body, detail := range map[string]string{
		`{"member": 7.0}`:                "member is 7.0; send a string, or an integer",
		`{"member": ["a"]}`:              `member is ["a"]; send a string`,
		`{"scor": 1}`:                    `unknown field "scor"; the fields are member, score, `,
		`{"Member": "a"}`:                `unknown field "Member"`,
		`{"SkipRanks": true}`:            `unknown field "SkipRanks"`,
		`{"score": true}`:                `score: "true" is not a number`,
		`{"tiebreaks": {"t": []}}`:       `tiebreaks.t: "[]" is not a number`,
		`{"tiebreaks": [1]}`:             "tiebreaks is [1]; send an object",
		`{"segments": {"city": 1e3}}`:    "segments.city is 1e3; send a string",
		`{"at": "yesterday"}`:            `at is "yesterday"; send an RFC 3339 instant`,
		`{"at": 1700000000}`:             "at is 1700000000; send an RFC 3339 instant",
		`{"at": "0001-01-01T00:00:00Z"}`: "the zero time",
		`{"only_existing": "yes"}`:       `only_existing is "yes"; send true or false`,
		`{"actor": ""}`:                  `actor is ""`,
		`{"score": 1, "score": 2}`:       "score is given twice",
		`{"member": "\ud800"}`:           "member has an escape that is half of a character",
		`null`:                           "null is not a JSON object",
		`[]`:                             "[] is not a JSON object",

		`{"at": "` + strings.Repeat("é", 9999) + `"}`: "é…; send",
	} {
		_, err := DecodeSubmission([]byte(body))
		wantInvalid(t, body, err, detail)
	}
}

func TestOnlyBadGrammarIsNotJSON(t *testing.T) {
	for _, body := range []string{
		"", " ", `{"member":`, `{"member": 7,`, `{} {}`, `member=ana`, `{'a': 1}`, `{"score": NaN}`, "{\"member\": \"\xff\"}",
		`{"scores": [{"member": 7}, {]}`, "{\"scores\": [{\"member\": \"\xff\"}]}", `{"scores": [1,]}`,
	} {
		_, single := DecodeSubmission([]byte(body))
		if batch := new(Batch).Decode([]byte(body)); !errors.Is(single, ErrNotJSON) || !errors.Is(batch, ErrNotJSON) {
			t.Errorf("%q gave %v and %v", body, single, batch)
		}
	}
}

func TestABatchIsRefusedWholeOnlyForItsEnvelope(t *testing.T) {
	for body, detail := range map[string]string{
		`{}`:                           "scores is missing",
		`{"scores": null}`:             "scores is missing",
		`{"scores": {}}`:               "scores: it is not a list",
		`{"scores": [], "x": 1}`:       `unknown field "x"; the fields are scores`,
		`{"scores": [], "scores": []}`: "given twice",

		`{"scores": [` + strings.Repeat("0,", MaxItems) + `0]}`: "more than 1000",
	} {
		wantInvalid(t, body, new(Batch).Decode([]byte(body)), detail)
	}
}

func TestExplicitZerosInRulesAreRefused(t *testing.T) {
	for body, detail := range map[string]string{
		`{"capacity": 0}`:          "capacity is 0; send 1 or more",
		`{"shards": -0}`:           "shards is -0",
		`{"decimals": 0}`:          "decimals is 0",
		`{"periods": []}`:          "periods is []",
		`{"retry_window": "0s"}`:   `retry_window is "0s"`,
		`{"half_life": "0h0m"}`:    `half_life is "0h0m"`,
		`{"order": ""}`:            `order is ""`,
		`{"access": {"read": ""}}`: `access.read is ""`,

		`{"tiebreaks": [{"name": "a"}, {"name": "b", "type": ""}]}`: `tiebreaks[1].type is ""`,
		`{"tiebreaks": [{"nam": "a"}]}`:                             `unknown field "tiebreaks[0].nam"; the fields are name, order`,

		`{"capacity": 1.5}`:       "capacity is 1.5; send a whole number",
		`{"close_after": "3d"}`:   `close_after: "3d" is not a duration`,
		`{"retry_window": 86400}`: "retry_window is 86400; send a duration",
		`{"id": "other"}`:         `id is "other" but the path names "b"`,
	} {
		_, err := DecodeRules([]byte(body), "b")
		wantInvalid(t, body, err, detail)
	}

	const meaningful = `{"id": "b", "title": "", "segments": [], "tiebreaks": [], "min_score": 0, "keep": {"day": 0},
		"close_after": "0s", "rollup": false, "day_start": "00:00", "capacity": null}`
	if _, err := DecodeRules([]byte(meaningful), "b"); err != nil {
		t.Errorf("zeros that mean something gave %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"scores": [{"member": "a", "score": 1, "segments": {"c": ["x"]}, "at": "2026-01-01T00:00:00Z"}]}`)
	f.Add(`{"tiebreaks": [{"name": "a", "decimals": 0}], "keep": {"day": 1}, "rate_limit": {"per": 1}}`)
	f.Fuzz(func(t *testing.T, body string) {
		_, submissionErr := DecodeSubmission([]byte(body))
		_, rulesErr := DecodeRules([]byte(body), "b")
		for _, err := range []error{submissionErr, rulesErr, new(Batch).Decode([]byte(body))} {
			if err != nil && !errors.Is(err, ErrNotJSON) && !errors.Is(err, laurel.ErrInvalid) {
				t.Fatalf("%q gave %v, which is no refusal", body, err)
			}
		}
	})
}

func BenchmarkDecodeBatch(b *testing.B) {
	const item = `{"member":"p0000001","score":987654}`
	body := []byte(`{"scores":[` + strings.Repeat(item+",", MaxItems-1) + item + `]}`)
	var batch Batch
	b.ReportAllocs()
	for b.Loop() {
		if err := batch.Decode(body); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*MaxItems), "ns/score")
}
