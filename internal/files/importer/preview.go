package importer

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// maxLeadersSeeded is how far down a ranking a dry run looks for members who would rise into its first ranks without
// a row of their own.
const maxLeadersSeeded = 10_000

// maxBansKnown bounds the memory for the bans that a dry run heeds.
const maxBansKnown = 10_000

// preview works out the first ranks of one ranking as they will be after the import.
type preview struct {
	*Import
	view  laurel.View
	kind  calendar.Kind // of the view's period
	trial *trial

	banned map[string]bool

	isPartlySeeded bool // the ranking is longer than its leaders, so each row's member is looked up
}

// rehearse is the dry run. last is the source's last good record, and the ranking shown is one that it counts in.
func (im *Import) rehearse(ctx context.Context, from source, last record) (err error) {
	p := &preview{Import: im, trial: newTrial(im.board.Rules, im.report.Rows, cmp.Or(im.HeatRows, rowsPerHeat))}
	defer p.trial.dealt.Close()
	p.choose(ctx, last)
	if err := p.readBans(ctx); err != nil {
		return err
	}
	if err := p.seedLeaders(ctx); err != nil {
		return err
	}
	w := im.newWriter(from)
	w.onNew = func(batch []record) error { return p.add(ctx, batch) }
	if err := w.sendAll(ctx); err != nil {
		return err
	}
	im.report.Period, im.report.Segment = p.view.Period, p.view.Segment
	if im.report.Ranks, err = p.trial.ranks(ctx, im.Progress); err != nil {
		return err
	}
	if room := im.board.Capacity; room > 0 {
		im.report.Ranks = im.report.Ranks[:min(room, len(im.report.Ranks))]
	}
	return p.addProfiles(ctx, w.names)
}

func (p *preview) readBans(ctx context.Context) error {
	p.banned = map[string]bool{}
	for _, bans := range []iter.Seq2[string, error]{p.board.api.AllBans(ctx), p.Server.bans(ctx)} {
		for member, err := range bans {
			// A key for some boards may not list the bans from every board.
			if errors.Is(err, laurel.ErrForbidden) || errors.Is(err, laurel.ErrBoardNotFound) || len(p.banned) == maxBansKnown {
				break
			}
			if err != nil {
				return err
			}
			p.banned[member] = true
		}
	}
	return nil
}

// choose keeps to rankings that are written to, since a trial does not work out those that follow from others.
func (p *preview) choose(ctx context.Context, last record) {
	board, s := &p.board, last.Submission
	p.kind = board.mainKind()
	p.view.Period = cmp.Or(s.Period, p.Period, board.periodOf(ctx, p.kind, s.At))
	for name, values := range s.Segments {
		if len(values) > 0 && (name == board.TotalOf || last.key != "") {
			p.view.Segment = max(p.view.Segment, name+":"+values[0])
		}
	}
}

func (p *preview) shows(ctx context.Context, s *laurel.Submission) bool {
	inSegment := p.view.Segment == ""
	for name, values := range s.Segments {
		inSegment = inSegment || slices.ContainsFunc(values, func(value string) bool { return name+":"+value == p.view.Segment })
	}
	return inSegment && cmp.Or(s.Period, p.board.periodOf(ctx, p.kind, s.At)) == p.view.Period
}

// startsEmpty reports whether the ranking has no entries when the first row arrives.
func (p *preview) startsEmpty() bool { return p.board.Missing || p.Replace || p.view.Period == "" }

func (p *preview) seedLeaders(ctx context.Context) error {
	if p.startsEmpty() {
		return nil
	}
	seeded := 0
	read := func(q laurel.PageQuery) (laurel.Page, error) { return p.board.api.Entries(ctx, q) }
	for entry, err := range lists.WalkEntries(laurel.PageQuery{View: p.view}, read) {
		if errors.Is(err, laurel.ErrPeriodNotFound) { // it is no longer kept
			return nil
		}
		if err != nil {
			return err
		}
		if seeded++; seeded > maxLeadersSeeded {
			p.isPartlySeeded = true
			break
		}
		if err := p.seed(entry); err != nil {
			return err
		}
	}
	return nil
}

func (p *preview) seed(e laurel.Entry) error {
	if p.board.Operator == laurel.OperatorDecay { // its score is what it is worth now
		e.At = time.Now()
	}
	return p.trial.seed(laurel.Submission{Member: e.Member, Score: e.Score, Tiebreaks: e.Tiebreaks, At: e.At, Data: nameOnly(e.Data)})
}

func (p *preview) add(ctx context.Context, batch []record) error {
	var members []string
	for _, r := range batch {
		s := r.Submission
		if !p.shows(ctx, &s) || p.banned[s.Member] {
			continue
		}
		if s.Data = nameOnly(s.Data); r.Profile != nil && r.Profile.Name != "" {
			s.Data = withName(s.Data, r.Profile.Name)
		}
		if err := p.trial.add(s); err != nil {
			return err
		}
		members = append(members, s.Member)
	}
	if !p.isPartlySeeded || len(members) == 0 {
		return nil
	}
	page, err := persist(ctx, func() (laurel.Page, error) { return p.board.api.Lookup(ctx, members, p.view) })
	if err != nil {
		return err
	}
	return lists.Each(page.Entries, p.seed)
}

// nameOnly drops the rest of an entry's data, which a trial need not hold.
func nameOnly(data []byte) []byte {
	if name := (laurel.Entry{Data: data}).Name(); name != "" {
		return withName(nil, name)
	}
	return nil
}

// addProfiles shows the first ranks with the profiles that they will have. A trial keeps every name in the data.
func (im *Import) addProfiles(ctx context.Context, names *names) error {
	for i := range im.report.Ranks {
		entry := &im.report.Ranks[i]
		stored, known := names.known.Get(entry.Member)
		if !known {
			stored = &profile{}
			if err := names.read(ctx, im.Server.member(entry.Member), stored); err != nil {
				return err
			}
		}
		if stored.Name == entry.Name() {
			entry.Data = nil
		}
		if stored.exists || stored.changed {
			entry.Profile = &stored.Profile
		}
	}
	return nil
}
