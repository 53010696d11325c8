package wire

import (
	"bytes"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// neverZero holds the rules whose zero the library would take for "use the default", each with what to send instead.
var neverZero = map[string]string{
	"order":        `"desc" or "asc"`,
	"operator":     `"best", "latest", "first", "sum" or "decay"`,
	"type":         `"integer", "decimal" or "float"`,
	"decimals":     "1 to 9",
	"format":       `"number" or "time"`,
	"ties":         `"earliest", "member" or "member_desc"`,
	"ranks":        `"ordinal", "competition" or "dense"`,
	"capacity":     "1 or more",
	"periods":      `at least one kind, such as ["all"]`,
	"timezone":     `an IANA name, such as "Asia/Seoul"`,
	"day_start":    `a local time, such as "04:00"`,
	"week_start":   `a weekday, such as "monday"`,
	"half_life":    `"1m" or more`,
	"retry_window": `a positive duration, such as "24h"`,
	"shards":       "1 to 64",
	"rank":         "1 or more",
	"percent":      "a number above 0, up to 100",
	"best":         "1 or more",
	"min_matches":  "1 or more",
	"attempts":     "1 or more",
	"limit":        "1 or more",
	"min_members":  "1 or more",
	"total_of":     "the board's only segment name",
	"read":         `"server", "friends", "players" or "public"`,
	"write":        `"server" or "players"`,

	"segments_per_member": "1 or more",
	"size":                "2 to 200",
	"idle":                `"stay" or "demote"`,
}

// DecodeRules reads the rules of the board with the given id. A reply that describes a board is such a body.
func DecodeRules(body []byte, board string) (laurel.Rules, error) {
	var request struct {
		ID *string `json:"id"`
		laurel.Rules
	}
	if err := Decode(body, &request); err != nil {
		return laurel.Rules{}, err
	}
	if request.ID != nil && *request.ID != board {
		return laurel.Rules{}, InvalidField("id", "id is %.80q but the path names %.80q; make them match, or leave id out", *request.ID, board)
	}
	return request.Rules, refuseZeros(body)
}

// DecodeRulesPatch reads a JSON merge patch, and returns the change that it makes to a board's rules.
func DecodeRulesPatch(patch []byte, board string) (func(*laurel.Rules) error, error) {
	// A patch has the shape of rules. Read alone, it also shows an unknown field set to null, which merging would drop.
	if _, err := DecodeRules(patch, board); err != nil {
		return nil, err
	}
	return func(rules *laurel.Rules) error {
		current, err := json.Marshal(rules)
		if err != nil {
			return err
		}
		merged, err := jsonpatch.MergePatch(current, patch)
		if err != nil {
			return err
		}
		*rules, err = DecodeRules(merged, board)
		return err
	}, nil
}

func refuseZeros(rules []byte) error {
	dec := jsontext.NewDecoder(bytes.NewReader(rules))
	for {
		token, err := dec.ReadToken()
		if err != nil || dec.StackDepth() == 0 {
			return err
		}
		pointer := dec.StackPointer()
		if mend, listed := neverZero[pointer.LastToken()]; listed && isZero(token, dec) {
			field := fieldName(rules, pointer)
			return InvalidField(field, "%s is %s; send %s, or null for the default", field, excerpt(valueAt(rules, pointer)), mend)
		}
	}
}

// isZero reports whether the token just read from dec begins an empty or zero value.
func isZero(token jsontext.Token, dec *jsontext.Decoder) bool {
	switch token.Kind() {
	case '[':
		return dec.PeekKind() == ']'
	case '"', '0':
		duration, err := time.ParseDuration(token.String()) // which reads 0 and -0 too
		return token.String() == "" || (err == nil && duration == 0)
	}
	return false
}
