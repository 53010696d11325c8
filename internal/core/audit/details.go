package audit

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/laureltype"
)

// maxRuleBytes keeps one long rule, such as a list of seasons, from crowding the others out of a detail.
const maxRuleBytes = 200

// Facts words a detail from names and values in turn, and leaves out the values that are empty.
func Facts(pairs ...string) string {
	var facts []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			facts = append(facts, pair[0]+": "+pair[1])
		}
	}
	return strings.Join(facts, "; ")
}

// OfScope words which rankings a removal or a clear takes.
func OfScope(period, segment string) string { return Facts("period", period, "segment", segment) }

// OfBan words a ban's terms.
func OfBan(terms laureltype.BanTerms) string {
	return Facts("until", instant(terms.Until), "reason", terms.Reason)
}

// OfVoid words what a void asks for.
func OfVoid(q laureltype.VoidQuery) string {
	return Facts("refs", strings.Join(q.Refs, ", "), "ids", strings.Join(q.IDs, ", "), "since", instant(q.Since))
}

// OfCorrection words a correction. It leaves out the entry's data, which is the caller's own and may be private.
func OfCorrection(c *laureltype.Correction, v laureltype.View) string {
	facts := []string{"score", c.Score.String(), "was", c.IfScore.String()}
	for _, name := range slices.Sorted(maps.Keys(c.Tiebreaks)) {
		facts = append(facts, name, c.Tiebreaks[name].String())
	}
	return Facts(append(facts, "at", instant(c.At), "period", v.Period, "segment", v.Segment)...)
}

// OfImport words what is known of a file.
func OfImport(file laureltype.ImportInfo) string {
	if file.Digest == "" {
		return Facts("period", file.Period)
	}
	return Facts("rows", strconv.Itoa(file.Rows), "period", file.Period, "digest", file.Digest)
}

func instant(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// RulesChange words what differs between two sets of rules. It is empty if nothing does.
func RulesChange(before, after laureltype.Rules) string {
	old, next := byName(before), byName(after)
	all := maps.Clone(old)
	maps.Copy(all, next)
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !bytes.Equal(old[name], next[name]) {
			changes = append(changes, fmt.Sprintf("%s: %s → %s", name, showRule(old[name]), showRule(next[name])))
		}
	}
	return strings.Join(changes, "; ")
}

func byName(rules laureltype.Rules) map[string]jsontext.Value {
	fields := map[string]jsontext.Value{}
	encoded, _ := json.Marshal(rules, json.Deterministic(true)) // they have been checked
	_ = json.Unmarshal(encoded, &fields)
	return fields
}

func showRule(rule jsontext.Value) string {
	if rule == nil {
		return "none"
	}
	return clip(string(rule), maxRuleBytes)
}
