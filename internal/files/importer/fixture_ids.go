package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
)

// A row without an id gets import-SHEET-FIXTURE-RESULT-N, of three digests and a count of equal rows. So the ids are all
// that a board needs to know a row again, even once its match has been amended or a member erased. Boards store them:
// a change here would make every row count again.
const importedPrefix = "import"

// rowKey is a row's part of an id. Its fixture is who played, when, and in which segments.
type rowKey struct{ fixture, result string }

func keyOf(m *laurel.Match) rowKey {
	var members, results, segments []string
	for _, side := range m.Sides {
		members, results = append(members, side.Member), append(results, fmt.Sprintf("%s %d", side.Score, side.Place))
	}
	for name, values := range m.Segments {
		for _, value := range values {
			segments = append(segments, name+":"+value)
		}
	}
	slices.Sort(segments)
	return rowKey{shortDigest(12, "%d %q %q", m.At.UnixMicro(), members, slices.Compact(segments)), shortDigest(6, "%q", results)}
}

func shortDigest(digits int, format string, args ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, format, args...))
	return hex.EncodeToString(sum[:])[:digits]
}

// rowCounts says how many matches there are of each row.
type rowCounts map[rowKey]int

func (c rowCounts) total() (rows int) {
	for _, n := range c {
		rows += n
	}
	return rows
}

func (c rowCounts) shared(other rowCounts) (rows int) {
	for key, n := range c {
		rows += min(n, other[key])
	}
	return rows
}

// recognize finds the matches that the board has, and gives an id to each of the others.
func (m *matchImport) recognize(ctx context.Context) error {
	byID, sheets, taken := map[string]*fileMatch{}, map[string]rowCounts{}, map[string]bool{}
	for _, match := range m.matches {
		byID[match.id] = match
	}
	for stored, err := range m.storedMatches(ctx) {
		if err != nil {
			return err
		}
		if match := byID[stored.ID]; match != nil {
			if match.At.IsZero() {
				stored.At = match.At
			}
			match.onBoard = keyOf(&match.Match) == keyOf(&stored.Match)
		}
		if parts := strings.Split(stored.ID, "-"); len(parts) == 5 && parts[0] == importedPrefix {
			if sheets[parts[1]] == nil {
				sheets[parts[1]] = rowCounts{}
			}
			sheets[parts[1]][rowKey{parts[2], parts[3]}]++
			taken[stored.ID] = true
		}
	}
	if m.table.ID == "" {
		m.nameRows(sheets, taken)
	}
	for _, match := range m.matches {
		if match.onBoard {
			m.report.Repeated++
		}
	}
	return nil
}

// nameRows knows a dated row in any sheet. Two weeks' sheets may well have an undated row in common, so one of those
// is only known in a sheet that the file is a version of.
func (m *matchImport) nameRows(sheets map[string]rowCounts, taken map[string]bool) {
	keys, inFile := make([]rowKey, len(m.matches)), rowCounts{}
	for i, match := range m.matches {
		keys[i] = keyOf(&match.Match)
		inFile[keys[i]]++
	}
	own := shortDigest(8, "%q", keys)
	if m.Again { // the first run that is not complete, so that one which was cut off is finished
		for sheets[own].total() >= max(len(keys), 1) {
			own = shortDigest(8, "%s", own)
		}
		sheets = map[string]rowCounts{own: sheets[own]}
	}

	anywhere, inVersions := rowCounts{}, rowCounts{}
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		rows := sheets[name]
		shared := rows.shared(inFile)
		isVersion := shared > 0 && (2*shared >= rows.total() || shared == len(keys))
		for key, n := range rows {
			if anywhere[key] += n; isVersion {
				inVersions[key] += n
			}
		}
		if isVersion {
			own = name
		}
	}

	numbers := rowCounts{}
	for i, match := range m.matches {
		key := keys[i]
		if match.onBoard = inVersions[key] > 0 || !match.At.IsZero() && anywhere[key] > 0; match.onBoard {
			anywhere[key]--
			inVersions[key] = max(inVersions[key]-1, 0)
			continue
		}
		for match.id == "" || taken[match.id] {
			numbers[key]++
			match.id = fmt.Sprintf("%s-%s-%s-%s-%d", importedPrefix, own, key.fixture, key.result, numbers[key])
		}
	}
	m.doubtChanges(keys, anywhere, inVersions.total())
}

// doubtChanges asks about new rows that may be corrections, and would then count twice. others are the board's rows
// that the file lacks, and lost of them came from a version of it.
func (m *matchImport) doubtChanges(keys []rowKey, others rowCounts, lost int) {
	otherResult := map[string]bool{} // by fixture
	for key, n := range others {
		otherResult[key.fixture] = otherResult[key.fixture] || n > 0
	}
	var changed, added sheet.Finding
	for i, match := range m.matches {
		switch line := match.rows[0].Place.Line; {
		case match.onBoard:
		case !match.At.IsZero() && otherResult[keys[i].fixture]:
			changed.Add(line, func() string { return "the board has this match with another result" })
		case lost > 0:
			added.Add(line, func() string {
				return fmt.Sprintf("this is new, and the file lacks %s of a sheet like it that the board has", count(lost, "row"))
			})
		}
	}
	found := changed
	if found.Count == 0 {
		found = added
	}
	if found.Count == 0 {
		return
	}
	m.raise(sheet.Doubt{
		Code: sheet.ChangedMatches, Detail: found.String(), Count: found.Count, Lines: found.Lines, Question: "Is the file a correction?",
		Answers: []sheet.Answer{
			{Label: "Yes, take back all of " + cmp.Or(m.Period, "the board") + " first", Parameter: "replace", Value: "true"},
			{Label: "No, add the rows that the board lacks", Parameter: "accept", Value: sheet.ChangedMatches},
			{Label: "No, every row is another match", Parameter: "again", Value: "true"},
		},
	})
}
