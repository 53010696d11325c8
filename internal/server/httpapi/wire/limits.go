package wire

import (
	"bytes"
	"cmp"

	"github.com/go-json-experiment/json/jsontext"
)

// The library's limits, at which decoding stops. The library judges what is within them.
const (
	MaxItems     = 1000 // of a page, a batch or a lookup
	MaxFriends   = 10_000
	MaxRankings  = 64 // that one submission counts in
	MaxDataBytes = 2 << 10

	maxSegmentNames = 8
	maxTiebreaks    = 7
	maxSeasons      = 1000
)

// mostItems bounds the list or object in a body's field of that name.
var mostItems = map[string]int64{
	"members":   MaxItems,
	"friends":   MaxFriends,
	"seasons":   maxSeasons,
	"segments":  maxSegmentNames,
	"tiebreaks": maxTiebreaks,
}

// bounds are the most tokens in a body, and the most items in any other list or object. So a new field is safe before it
// has a limit of its own.
type bounds struct{ tokens, items int64 }

// usualBounds hold all valid data, and every valid body but a batch or a match.
var usualBounds = bounds{tokens: 1 << 15, items: MaxDataBytes}

// maxUnmeasured is the largest body that is decoded without being measured first. It cannot swell to much.
const maxUnmeasured = 16 << 10

func measure(body []byte) error { return usualBounds.measure(body) }

// measure refuses a large body at the first list or object that is too long, having built nothing of it. It leaves
// bad grammar for the decoder to explain.
func (b bounds) measure(body []byte) error {
	if len(body) <= maxUnmeasured {
		return nil
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(body), grammarOnly)
	var field string // of the body, that the decoder is in
	for range b.tokens {
		token, err := dec.ReadToken()
		depth := dec.StackDepth()
		if err != nil || depth == 0 {
			return nil //nolint:nilerr // see above
		}
		kind, items := dec.StackIndex(depth)
		if kind == '{' {
			if depth == 1 && items%2 == 1 {
				field = token.String()
			}
			items = (items + 1) / 2 // it counts names and values
		}
		most := b.items
		if depth == 2 {
			most = cmp.Or(mostItems[field], most)
		}
		if items > most {
			return tooMany(fieldName(body, dec.StackPointer().Parent()), int(most))
		}
	}
	return InvalidField(excerpt([]byte(field)), "%s holds far more than its limit allows; send less", cmp.Or(excerpt([]byte(field)), "the body"))
}

func tooMany(field string, most int) error {
	return InvalidField(field, "%s has more than %d items; send fewer", cmp.Or(field, "the body"), most)
}
