package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/laurelrank/laurel/laureltype"
)

// ImportOptions say how [Board.Import] reads a file. They are the flags of `laurel import`. The zero ImportOptions
// read the columns named member, score, at and name, and those named as the board's segments and tiebreaks.
type ImportOptions struct {
	// Each column is a name, or a position such as "#1". For a member, a name or a segment, "first+last" joins two.
	MemberColumn, ScoreColumn, AtColumn, NameColumn, IDColumn string
	SegmentColumns, TiebreakColumns                           []string // each as "NAME=COLUMN"

	// On a board of matches, either each row is a match, or the whole file is one.
	Sides       []string // the columns of each side, as "MEMBER=SCORE"
	Match       string   // the id of the match that the file is
	PlaceColumn string   // its places; by default they follow from the scores
	At          string   // when it was played; by default, the file's last date, or else now

	Period   string   // write every row to this period alone
	Segments []string // count every row in these too, each as "name:value"

	// A missing board gets these. Any other must have them, apart from the title.
	Operator   laureltype.Operator
	Order      laureltype.Order
	Ranks      laureltype.RankStyle
	Title      string
	NoNewBoard bool // fail if the board is missing

	Accept       []string // the codes of the doubts whose rows are taken as they are
	MergeSimilar bool     // take a member or segment that is spelled nearly like an earlier one for that one

	Again   bool // count rows that have been imported before
	Replace bool // once the file has passed its check, empty Period, or the whole board, first

	DryRun      bool // check the file and report its first ranks, but write nothing
	SkipBadRows bool // import the good rows, even if there are bad ones
	Round       bool // to the places that the board has, half away from zero
	Rename      bool // give profiles the file's names, where they have others
	NoNames     bool // leave profiles alone

	DecimalMark string // "point" or "comma", where the file leaves it open
	DateOrder   string // "dmy", "mdy" or "ymd", likewise
	Encoding    string // of text that is not UTF-8, such as "windows-1252"
	Sheet       string // of a workbook, if several have the columns
}

func (o ImportOptions) params() params {
	return params{
		"member_column": o.MemberColumn, "score_column": o.ScoreColumn, "at_column": o.AtColumn, "name_column": o.NameColumn,
		"id_column": o.IDColumn, "segment_column": o.SegmentColumns, "tiebreak_column": o.TiebreakColumns,
		"side": o.Sides, "match": o.Match, "place_column": o.PlaceColumn, "at": o.At,
		"period": o.Period, "segment": o.Segments,
		"operator": o.Operator, "order": o.Order, "ranks": o.Ranks, "title": o.Title, "no_new_board": o.NoNewBoard,
		"accept": o.Accept, "merge_similar": o.MergeSimilar, "again": o.Again, "replace": o.Replace, "rename": o.Rename,
		"dry_run": o.DryRun, "skip_bad_rows": o.SkipBadRows, "round": o.Round, "no_names": o.NoNames,
		"decimal_mark": o.DecimalMark, "date_order": o.DateOrder, "encoding": o.Encoding, "sheet": o.Sheet,
	}
}

// ImportReport is what an import found and did, as far as it came.
type ImportReport struct {
	Rules   *laureltype.Rules `json:"rules"`   // that a missing board got, or would get
	Created bool              `json:"created"` // the board was made
	Cleared bool              `json:"cleared"` // by Replace

	// From a dry run: the first 10 entries of one ranking, as they would be after the import.
	Ranks   []laureltype.Entry `json:"ranks"`
	Period  string             `json:"period"`
	Segment string             `json:"segment"`

	Rows          int `json:"rows"`           // that were checked
	Accepted      int `json:"accepted"`       // that were applied
	Unchanged     int `json:"unchanged"`      // those of the accepted that changed no entry
	Duplicates    int `json:"duplicates"`     // that had been imported before
	LeftOut       int `json:"left_out"`       // that have no result
	Bad           int `json:"bad"`            // that cannot be read, or that break the board's rules
	Refused       int `json:"refused"`        // as they were written, such as for a closed period
	NamesKept     int `json:"names_kept"`     // rows whose name went into the entry, since the profile has another
	NamesReplaced int `json:"names_replaced"` // members who had another name

	LeftOutLines []int           `json:"left_out_lines"` // the first 10
	BadRows      []RowProblem    `json:"bad_rows"`       // the first 100
	RefusedRows  []RowProblem    `json:"refused_rows"`   // likewise
	Doubts       []ImportDoubt   `json:"doubts"`         // that stopped the import
	Warnings     []ImportWarning `json:"warnings"`
}

// RowProblem is a row that was not written, and why.
type RowProblem struct {
	Line   int    `json:"line"`
	Detail string `json:"detail"`
}

// ImportDoubt is a question about rows that can be read, but are probably not meant as they were.
type ImportDoubt struct {
	ImportWarning
	Question string         `json:"question"`
	Answers  []ImportAnswer `json:"answers"`
}

// ImportAnswer is a parameter of the import's route that settles a doubt.
type ImportAnswer struct {
	Label     string `json:"label"`
	Parameter string `json:"parameter"`
	Value     string `json:"value"`
}

// ImportWarning is a doubt that was accepted, or another remark that does not stop an import.
type ImportWarning struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
	Count  int    `json:"count"`
	Lines  []int  `json:"lines"` // the first 10
}

// reportedError is a refusal that came with an import's report.
type reportedError struct {
	error
	report *ImportReport
}

func (e reportedError) Unwrap() error { return e.error }

// Import sends up to 256 MiB of CSV, TSV, JSON or xlsx. The server checks all of it before it writes any row, and makes
// a missing board to fit. With an error, the report says how far it came, and lists the bad rows and the doubts.
//
// Sending a file again only finishes it. So the call is retried if the file is also an [io.ReaderAt] and an
// [io.Seeker], as an [os.File] and a [bytes.Reader] are, unless Again is set.
func (b Board) Import(ctx context.Context, file io.Reader, opts ImportOptions) (ImportReport, error) {
	open, repeatable := reopener(file)
	r := request{method: http.MethodPost, path: b.path("import"), params: opts.params(), slow: true, once: !repeatable || opts.Again}
	var report ImportReport
	err := b.client.retry(ctx, r, func(ctx context.Context) error {
		resp, err := b.client.send(ctx, r, markingReader{open()})
		if unread, ok := errors.AsType[readError](err); ok {
			return fmt.Errorf("cannot read the file: %w", unread.error)
		}
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		return b.client.decode(ctx, resp, &report)
	})
	if reported, ok := errors.AsType[reportedError](err); ok {
		return *reported.report, reported.error
	}
	return report, err
}

// SubmitImport is [Board.SubmitBatch] for the rows of an import, which count once however much later they are sent
// again. Their IDs are apart from those of other submissions.
func (b Board) SubmitImport(ctx context.Context, batch laureltype.ImportBatch) (laureltype.ImportReceipt, error) {
	encoded, explain := encodeScores(batch.Scores, inUTC)
	r := request{method: http.MethodPost, path: b.path("imports"), body: object{"scores": encoded}, params: params{
		"digest": batch.Digest, "rows": batch.Rows, "mode": batch.Mode, "state": batch.State,
		"period": batch.Period, "again": batch.Again, "dry_run": batch.DryRun,
	}}
	r.once = batch.Mode == laureltype.ImportSegments // its rows have no ids
	receipt, err := fetch[laureltype.ImportReceipt](ctx, b.client, r)
	explain(receipt.Rejected)
	return receipt, err
}

// Imports lists the files that the board remembers, by digest.
func (b Board) Imports(ctx context.Context, paging laureltype.Paging) (laureltype.List[laureltype.ImportInfo], error) {
	return fetch[laureltype.List[laureltype.ImportInfo]](ctx, b.client, get(b.path("imports"), pagingParams(paging)))
}

// reopener gives each attempt a reader of its own, since net/http may still be reading that of the one before.
func reopener(file io.Reader) (open func() io.Reader, repeatable bool) {
	at, isAt := file.(io.ReaderAt)
	seeker, isSeeker := file.(io.Seeker)
	if isAt && isSeeker {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil { // which fails on a pipe
			return func() io.Reader { return io.NewSectionReader(at, start, 1<<62) }, true
		}
	}
	return func() io.Reader { return file }, false
}
