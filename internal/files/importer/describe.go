package importer

import (
	"fmt"
	"strings"

	"github.com/laurelrank/laurel"
)

// Describe names the rules that an import chooses for a board, which are mostly locked.
func Describe(rules laurel.Rules) string {
	better := map[laurel.Order]string{laurel.OrderAsc: "lower", laurel.OrderDesc: "higher"}
	column := func(kind laurel.NumberType, decimals int, order laurel.Order) string {
		if kind == laurel.TypeDecimal {
			return fmt.Sprintf("decimal with %s, %s is better", count(decimals, "place"), better[order])
		}
		return fmt.Sprintf("%s, %s is better", kind, better[order])
	}
	parts := []string{column(rules.Type, rules.Decimals, rules.Order), counted(rules.Operator)}
	if rules.Format == laurel.FormatTime {
		parts[0] = "times, " + parts[0]
	}
	for _, tiebreak := range rules.Tiebreaks {
		parts = append(parts, fmt.Sprintf("tiebreak %s: %s", tiebreak.Name, column(tiebreak.Type, tiebreak.Decimals, tiebreak.Order)))
	}
	if m := rules.Matches; m != nil {
		parts = []string{fmt.Sprintf("a league table, with %s points for a win, %s for a draw and %s for a loss", m.Win, m.Draw, m.Loss)}
	}
	if len(rules.Segments) > 0 {
		parts = append(parts, "segments: "+strings.Join(rules.Segments, ", "))
	}
	return strings.Join(parts, "; ")
}

// counted says what an operator makes of a member's rows.
func counted(operator laurel.Operator) string {
	switch operator {
	case laurel.OperatorSum, laurel.OperatorDecay:
		return "each member's rows add up"
	case laurel.OperatorLatest, laurel.OperatorFirst:
		return fmt.Sprintf("each member's %s counts", operator)
	}
	return "each member's best counts"
}
