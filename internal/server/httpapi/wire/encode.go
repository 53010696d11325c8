package wire

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// The encoders in this file are written by hand, for speed. A test compares them with reflection, field by field.

func appendReceipt(b []byte, r *laurel.Receipt) []byte {
	b = appendString(b, `{"member":`, r.Member)
	b = strconv.AppendBool(append(b, `,"duplicate":`...), r.Duplicate)
	if r.Ref != "" {
		b = appendString(b, `,"ref":`, r.Ref)
	}
	if r.AttemptsLeft != nil {
		b = appendInt(b, `,"attempts_left":`, *r.AttemptsLeft)
	}
	b = append(b, `,"results":[`...)
	for i := range r.Results {
		result := &r.Results[i]
		b = appendPeriod(append(appendComma(b, i), `{"period":`...), &result.Period)
		if result.Segment != "" {
			b = appendString(b, `,"segment":`, result.Segment)
		}
		b = strconv.AppendBool(append(b, `,"changed":`...), result.Changed)
		if result.Score != (laurel.Number{}) {
			b = appendNumber(b, `,"score":`, result.Score)
		}
		if result.PreviousScore != (laurel.Number{}) {
			b = appendNumber(b, `,"previous_score":`, result.PreviousScore)
		}
		if result.Rank != 0 {
			b = appendInt(b, `,"rank":`, result.Rank)
		}
		if result.PreviousRank != 0 {
			b = appendInt(b, `,"previous_rank":`, result.PreviousRank)
		}
		if result.Total != nil {
			b = appendInt(b, `,"total":`, *result.Total)
		}
		if result.Tier != "" {
			b = appendString(b, `,"tier":`, result.Tier)
		}
		if result.Passed != nil {
			b = appendStrings(b, `,"passed":`, result.Passed)
		}
		b = append(b, '}')
	}
	return append(b, "]}"...)
}

// appendRefusal ends the object of a submission that was not applied.
func appendRefusal(b []byte, member string, r *laurel.Refusal) []byte {
	b = appendString(b, `,"member":`, member)
	b = appendString(b, `,"error":{"code":`, r.Code)
	return append(appendString(b, `,"detail":`, r.Detail), "}}"...)
}

func appendStanding(b []byte, s *laurel.Standing) []byte {
	b = appendInt(openEntry(b, &s.Entry), `,"total":`, s.Total)
	if s.TopPercent != 0 {
		b = jsontext.AppendFloat(append(b, `,"top_percent":`...), s.TopPercent, 64)
	}
	if s.Provisional {
		b = append(b, `,"provisional":true`...)
	}
	return append(b, '}')
}

func appendPage(b []byte, p *laurel.Page) []byte {
	b = appendString(b, `{"board":`, p.Board)
	b = appendPeriod(append(b, `,"period":`...), &p.Period)
	if p.Segment != "" {
		b = appendString(b, `,"segment":`, p.Segment)
	}
	if p.By != "" {
		b = appendString(b, `,"by":`, p.By)
	}
	b = appendInt(b, `,"total":`, p.Total)
	if p.Matched != nil {
		b = appendInt(b, `,"matched":`, *p.Matched)
	}
	b = append(b, `,"entries":[`...)
	for i := range p.Entries {
		b = append(openEntry(appendComma(b, i), &p.Entries[i]), '}')
	}
	b = append(b, ']')
	if p.Me != nil {
		b = append(openEntry(append(b, `,"me":`...), p.Me), '}')
	}
	if p.Missing != nil {
		b = appendStrings(b, `,"missing":`, p.Missing)
	}
	if p.NextCursor != "" {
		b = appendString(b, `,"next_cursor":`, p.NextCursor)
	}
	return append(b, '}')
}

// openEntry leaves the closing brace to the caller, who may have more fields.
func openEntry(b []byte, e *laurel.Entry) []byte {
	b = appendInt(b, `{"rank":`, e.Rank)
	if e.OverallRank != 0 {
		b = appendInt(b, `,"overall_rank":`, e.OverallRank)
	}
	if e.Previous != nil {
		b = appendInt(b, `,"previous":{"rank":`, e.Previous.Rank)
		b = append(appendNumber(b, `,"score":`, e.Previous.Score), '}')
	}
	b = appendString(b, `,"member":`, e.Member)
	b = appendNumber(b, `,"score":`, e.Score)
	b = appendTime(b, `,"at":`, e.At)
	if e.Tiebreaks != nil {
		b = append(b, `,"tiebreaks":{`...)
		for i, name := range slices.Sorted(maps.Keys(e.Tiebreaks)) {
			b = appendNumber(appendString(appendComma(b, i), "", name), ":", e.Tiebreaks[name])
		}
		b = append(b, '}')
	}
	if e.Tier != "" {
		b = appendString(b, `,"tier":`, e.Tier)
	}
	if e.Members != 0 {
		b = appendInt(b, `,"members":`, e.Members)
	}
	if e.Parts != 0 {
		b = appendInt(b, `,"parts":`, e.Parts)
	}
	if e.Data != nil {
		b = appendUsersJSON(b, `,"data":`, e.Data)
	}
	if e.Profile != nil {
		b = appendUsersJSON(b, `,"profile":`, e.Profile)
	}
	if e.Likes != nil {
		b = appendInt(b, `,"likes":`, *e.Likes)
	}
	if e.Zone != "" {
		b = appendString(b, `,"zone":`, string(e.Zone))
	}
	if e.Liked {
		b = append(b, `,"liked":true`...)
	}
	if e.Record != nil {
		b = appendRecord(b, e.Record)
	}
	if e.Rating != nil {
		b = jsontext.AppendFloat(append(b, `,"rating":{"mean":`...), e.Rating.Mean, 64)
		b = append(jsontext.AppendFloat(append(b, `,"deviation":`...), e.Rating.Deviation, 64), '}')
	}
	if e.Matches != nil {
		b = appendUsersJSON(b, `,"matches":`, e.Matches) // rarely asked for, and so left to reflection
	}
	return b
}

func appendRecord(b []byte, r *laurel.Record) []byte {
	b = appendInt(b, `,"record":{"played":`, r.Played)
	b = appendInt(b, `,"won":`, r.Won)
	b = appendInt(b, `,"drawn":`, r.Drawn)
	b = appendInt(b, `,"lost":`, r.Lost)
	if !r.For.IsZero() {
		b = appendNumber(b, `,"for":`, r.For)
	}
	if !r.Against.IsZero() {
		b = appendNumber(b, `,"against":`, r.Against)
	}
	return append(b, '}')
}

func appendPeriod(b []byte, p *laurel.Period) []byte {
	b = appendString(b, `{"id":`, p.ID)
	if !p.StartsAt.IsZero() {
		b = appendTime(b, `,"starts_at":`, p.StartsAt)
	}
	if !p.EndsAt.IsZero() {
		b = appendTime(b, `,"ends_at":`, p.EndsAt)
	}
	if p.Closed {
		b = append(b, `,"closed":true`...)
	}
	return append(b, '}')
}

func appendComma(b []byte, index int) []byte {
	if index == 0 {
		return b
	}
	return append(b, ',')
}

func appendInt(b []byte, label string, n int) []byte {
	return strconv.AppendInt(append(b, label...), int64(n), 10)
}

// appendNumber relies on the library, whose replies hold only numbers that JSON can write as they are.
func appendNumber(b []byte, label string, n laurel.Number) []byte {
	return append(append(b, label...), n.String()...)
}

func appendString(b []byte, label, s string) []byte {
	b, _ = jsontext.AppendQuote(append(b, label...), s) // its error says only that bad UTF-8 was replaced
	return b
}

func appendStrings(b []byte, label string, list []string) []byte {
	b = append(append(b, label...), '[')
	for i, s := range list {
		b = appendString(appendComma(b, i), "", s)
	}
	return append(b, ']')
}

func appendTime(b []byte, label string, t time.Time) []byte {
	return append(t.AppendFormat(append(append(b, label...), '"'), time.RFC3339Nano), '"')
}

// appendUsersJSON is for values that hold users' own JSON, which may span lines. The library checked it on the way
// in, so only a damaged row can fail here; it loses that field, and the page is still served.
func appendUsersJSON(b []byte, label string, value any) []byte {
	text, err := Marshal(value)
	if err != nil {
		return b
	}
	return append(append(b, label...), text...)
}
