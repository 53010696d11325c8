package redis

import (
	"context"
	"fmt"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// maxFindings ends the verification of a table that is beyond listing.
const maxFindings = 100

// faults words what verify.lua finds.
var faults = map[string]string{
	"malformed": "row %q is malformed",
	"unordered": "row %q is missing from the order",
	"uncounted": "the tie of row %q is not counted",
	"tail":      "pages leave out part of row %q",
	"stray":     "the order has a place for %q that no listed row matches",
	"scored":    "the place of row %q has a Redis score other than 0",
	"tie":       "tie %x is counted, but no row matches it",
	"directory": "the directory is wrong about whether table %q exists",
}

// Verify implements [store.Auditor]. Each step checks a few hundred entries at one instant.
func (s *Store) Verify(ctx context.Context, p store.Partition, t store.Table) ([]string, error) {
	parts := []string{"rows", "order"}
	if t.Dense {
		parts = append(parts, "ties")
	}
	var findings []string
	for _, part := range parts {
		for cursor, more := "", true; more; more = cursor != "" {
			r := s.newRequest(p, 1)
			plan := scanPlan{tableKeys: r.wholeTable(t), Directory: r.key(r.directory()), Part: part, Cursor: cursor}
			reply, err := s.eval(ctx, verifyScript, r, plan)
			if err != nil {
				return nil, err
			}
			cursor = reply.text(reply.next())
			for found := reply.list(); len(found) >= 2; found = found[2:] {
				finding := fmt.Sprintf(faults[reply.text(&found[0])], reply.text(&found[1]))
				if slices.Contains(findings, finding) {
					continue // a scan may repeat itself
				}
				if len(findings) == maxFindings {
					return append(findings, "there are more faults than these"), nil
				}
				findings = append(findings, finding)
			}
			if reply.err != nil {
				return nil, reply.err
			}
		}
	}
	return findings, nil
}
