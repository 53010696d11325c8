package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"

	"github.com/laurelrank/laurel/laureltype"
)

// ExportOptions say what [Board.Export] writes. The zero ExportOptions are the whole of the current ranking, as CSV.
type ExportOptions struct {
	Format  string // "csv", "jsonl" or "xlsx"
	Period  string
	Segment string
	By      string // a segment name, whose teams are written in place of members

	// Finals writes the period's finals in place of its ranking. The default period is then the last that has ended.
	Finals bool

	// Timezone is the reader's own zone, which picks the day, week, month or year that a kind of period means.
	Timezone string

	// EachSegment is a segment name, whose rankings are written in turn with a leading column. Not with Segment.
	EachSegment string

	Tier  string // only the entries in this one
	Limit int    // entries of each ranking; by default, all
	BOM   bool   // begin CSV with the byte-order mark that Excel needs to read UTF-8
}

// Export writes a ranking to w as a file. However the ranking moves meanwhile, each member who is there throughout is in
// it once. After an error, the file is incomplete. An error from w is returned as it is.
func (b Board) Export(ctx context.Context, w io.Writer, opts ExportOptions) error {
	return b.client.download(ctx, b.exportRequest(opts), w)
}

func (b Board) exportRequest(opts ExportOptions) request {
	return get(b.path("export"), params{
		"format": opts.Format, "period": opts.Period, "segment": opts.Segment, "by": opts.By, "each_segment": opts.EachSegment,
		"timezone": opts.Timezone, "finals": opts.Finals, "tier": opts.Tier, "limit": opts.Limit, "bom": always{opts.BOM},
	})
}

// All yields a whole ranking, best first, as exactly as [Board.Export] writes it. An error ends the sequence.
//
// It reads an export, so it needs a key and takes no Likes, LikedBy or Compare, and a decaying score comes
// with the time at which it had that value. [Board.AllEntries] has none of these limits.
func (b Board) All(ctx context.Context, v laureltype.View) iter.Seq2[laureltype.Entry, error] {
	return func(yield func(laureltype.Entry, error) bool) {
		if err := b.all(ctx, v, yield); err != nil {
			yield(laureltype.Entry{}, err)
		}
	}
}

func (b Board) all(ctx context.Context, v laureltype.View, yield func(laureltype.Entry, error) bool) error {
	if v.Likes || v.LikedBy != "" || v.Compare != "" {
		return invalid("over HTTP, All takes no Likes, LikedBy or Compare; use AllEntries")
	}
	body, err := b.client.open(ctx, b.exportRequest(ExportOptions{Format: "jsonl", Period: v.Period, Timezone: v.Timezone, Segment: v.Segment, By: v.By}))
	if err != nil {
		return err
	}
	defer body.Close()
	for lines := json.NewDecoder(body); ; {
		var entry laureltype.Entry
		err := lines.Decode(&entry)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return b.client.lost(ctx, err)
		}
		if !v.Profiles {
			entry.Profile = nil
		}
		if !yield(entry, nil) {
			return nil
		}
	}
}
