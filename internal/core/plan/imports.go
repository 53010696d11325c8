package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/laureltype"
)

// An imported row leaves a mark in the same write as its score, so it counts once wherever the import is cut off. When
// a file is complete, its one row in [layout.Imports] takes the place of all its marks.

// EncodeImport returns a file's row in [layout.Imports].
func EncodeImport(info laureltype.ImportInfo) store.Content {
	return store.Listing(fmt.Sprintf("%s %s %s %d %s", info.State, info.Again, info.Mode, info.Rows, info.Period))
}

// DecodeImport undoes [EncodeImport].
func DecodeImport(row store.Row) laureltype.ImportInfo {
	fields := fieldsOf(row.Value, 5)
	rows, _ := strconv.Atoi(fields[3])
	return laureltype.ImportInfo{
		Digest: row.Key, State: laureltype.ImportState(fields[0]), Again: fields[1], Mode: laureltype.ImportMode(fields[2]), Rows: rows, Period: fields[4],
	}
}

func fieldsOf(value string, count int) []string {
	fields := strings.SplitN(value, " ", count)
	return append(fields, make([]string, count-len(fields))...)
}

// IsImportOver reports whether a file's stored row shuts out the further rows of a run. Only a run that counts them
// anew, under a name of its own, goes on after the file is complete.
func IsImportOver(stored store.Content, again string) bool {
	rest, isComplete := strings.CutPrefix(stored.Value, string(laureltype.ImportComplete)+" ")
	return isComplete && (again == "" || strings.HasPrefix(rest, again+" "))
}

// importMark says that a row has counted.
type importMark struct {
	again  string // the name of the run
	total  string // the score, if it is a running total
	period string // the only one that it counted in, if any
}

func decodeImportMark(value string) importMark {
	fields := fieldsOf(value, 3)
	return importMark{fields[0], fields[1], fields[2]}
}

func (m importMark) content() store.Content {
	return store.Listing(m.again + " " + m.total + " " + m.period)
}

// ConvertImportMark returns a mark with its running total, if it has one, as convert makes it.
func ConvertImportMark(row store.Content, convert func(score int64) (int64, error)) (store.Content, error) {
	mark := decodeImportMark(row.Value)
	if mark.total == "" {
		return row, nil
	}
	total, _ := strconv.ParseInt(mark.total, 10, 64)
	total, err := convert(total)
	mark.total = strconv.FormatInt(total, 10)
	return mark.content(), err
}

// ImportMarksOf returns the table in which a run's rows leave their marks.
func ImportMarksOf(info *laureltype.ImportInfo) store.Table {
	if info.Mode == laureltype.ImportByRow {
		return layout.ImportMarks(info.Digest)
	}
	return layout.ImportMarks("")
}

// IsImportCleared reports whether a row of [layout.Imports], or a mark, goes when a period is cleared: it does if
// nothing is left of what it stands for. A file whose rows have ids goes with any period, since their marks can tell.
func IsImportCleared(t store.Table, row store.Row, period string) bool {
	if t != layout.Imports {
		return decodeImportMark(row.Value).period == period
	}
	info := DecodeImport(row)
	return info.Period == period || info.Mode == laureltype.ImportByID
}

// SubmitImported is [Writer.Submit] for a row of an import, which has a mark in place of a retry id.
func (w *Writer) SubmitImported(s *Submit, batch *laureltype.ImportBatch) error {
	id, offer := s.ID, s.Offer
	defer func() { s.ID, s.Offer = id, offer }() // for the plan's next run
	s.ID, s.Duplicate = "", false
	if batch.Mode == laureltype.ImportSegments {
		if batch.DryRun {
			return nil
		}
		return w.Submit(s)
	}
	if id == "" {
		return fault.Invalid("id", "id is missing; each row of an import needs one")
	}

	marks, key := ImportMarksOf(&batch.ImportInfo), layout.ImportMarkKey(s.Member, id)
	mark := importMark{again: batch.Again}
	if batch.Mode == laureltype.ImportTotals {
		mark.total = strconv.FormatInt(offer.Entry.Columns[0], 10)
	}
	if stored := w.Rows.Get(marks, key); stored.Exists() {
		if err := w.meetMark(s, decodeImportMark(stored.Value), mark); err != nil {
			return err
		}
	}
	if batch.Digest != "" && IsImportOver(w.Rows.Get(layout.Imports, batch.Digest), batch.Again) {
		s.Duplicate = true
	}
	if s.Duplicate || batch.DryRun {
		return nil
	}

	if err := w.Submit(s); err != nil {
		return err
	}
	mark.period = onlyPeriod(s)
	w.Rows.Set(marks, key, mark.content())
	return nil
}

// meetMark decides what is left to count of a row that has counted before.
func (w *Writer) meetMark(s *Submit, earlier, mark importMark) error {
	if mark.again != "" && mark.again != earlier.again {
		return nil
	}
	s.Duplicate = mark.total == earlier.total
	if s.Duplicate || s.Offer.Operator != merge.Sum {
		return nil
	}
	counted, _ := strconv.ParseInt(earlier.total, 10, 64)
	score := &s.Offer.Entry.Columns[0]
	rise, fits := w.Columns[0].Replace(0, counted, *score)
	if !fits {
		return fault.In("score", laureltype.ErrOutOfRange, "score differs too much from the total that was imported before")
	}
	*score = rise
	return nil
}

// onlyPeriod leaves out windows, which follow from their days or hours.
func onlyPeriod(s *Submit) (id string) {
	for _, p := range s.Periods {
		if p.Frame != nil {
			continue
		}
		if id != "" {
			return ""
		}
		id = p.ID
	}
	return id
}
