package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// replay goes through a member's items, oldest first, and works out the entries that a void changes.
//
// Removals, pops and clears are not logged, since the items show them. Each item leaves an entry wherever it counts. If
// the next item found none there, or there is none now, the entry was removed in between, and the earlier items no
// longer matter.
type replay struct {
	*Writer
	member    string
	byRanking map[rankingName]*replayed
	inOrder   []*replayed // so that every run of the plan asks for the same rows
}

type rankingName struct{ period, segment string }

// replayed is a member's entry in a ranking that a voided item counted in.
type replayed struct {
	rankingName
	entry   *sortkey.Entry // as it would be by now without the voided items
	differs bool           // the entry that is really there may be another
}

// step takes the next item, and stores it again if that changes it.
func (r *replay) step(item *logitem.Item, voids bool) error {
	var counted []logitem.Count
	for _, count := range item.Counted {
		ranking := r.byRanking[rankingName{count.Period, count.Segment}]
		if ranking != nil && count.Found == "" {
			ranking.differs = false
		}
		differs := ranking != nil && ranking.differs
		switch {
		case voids && !differs:
			if err := r.startFrom(count); err != nil {
				return err
			}
		case voids:
		case !differs:
			counted = append(counted, count)
		case ranking.entry == nil && item.OnlyExisting: // it would have passed this ranking by
		default:
			count.Found = r.encode(ranking.entry)
			counted = append(counted, count)
			if err := r.apply(item, ranking); err != nil {
				return err
			}
		}
	}
	if voids || !slices.Equal(counted, item.Counted) {
		item.Voided, item.Counted = voids, counted
		r.storeItem(r.member, item)
	}
	return nil
}

// startFrom has a ranking go back to what a voided item found there.
func (r *replay) startFrom(count logitem.Count) (err error) {
	name := rankingName{count.Period, count.Segment}
	ranking := r.byRanking[name]
	if ranking == nil {
		ranking = &replayed{rankingName: name}
		r.byRanking[name], r.inOrder = ranking, append(r.inOrder, ranking)
	}
	ranking.entry, ranking.differs = nil, true
	if count.Found != "" {
		ranking.entry = new(sortkey.Entry)
		*ranking.entry, err = r.Codec.WithoutParts().Decode(count.Found)
	}
	return err
}

func (r *replay) encode(entry *sortkey.Entry) string {
	if entry == nil {
		return ""
	}
	return r.Codec.WithoutParts().Encode(entry)
}

func (r *replay) apply(item *logitem.Item, ranking *replayed) error {
	if item.IsCorrection {
		stored := ranking.entry
		if stored == nil { // a correction stands, even if all that made its entry is voided
			stored = new(item.Offer.Entry)
			stored.Seen = stored.At
		}
		ranking.entry = new(r.Corrected(stored, &item.Offer, item.Given))
		return nil
	}
	next, err := r.Apply(ranking.entry, &item.Offer)
	if err != nil {
		return fault.New(laureltype.ErrOutOfRange,
			"without the voided submissions, a later one would overflow the total in period %s; void that too, or correct the entry", fault.Quote(ranking.period))
	}
	ranking.entry = &next
	return nil
}

// putEntries stores what the replay has come to, wherever the member still has an entry.
func (r *replay) putEntries() error {
	for _, ranking := range r.inOrder {
		p, err := r.Kept(ranking.period, r.Now)
		if !ranking.differs || err != nil { // an error says that the period is past keep
			continue
		}
		at := r.Ranking(p, ranking.segment)
		stored, err := r.Entry(at, r.member)
		if err != nil {
			return err
		}
		if stored == nil {
			continue
		}
		if ranking.entry != nil && r.HalfLife == 0 { // these belong to the followers, and tell of the row that is there
			ranking.entry.Rolled, ranking.entry.Extra = stored.Rolled, stored.Extra
		}
		if err := r.put(at, ranking.entry); err != nil {
			return err
		}
	}
	return nil
}

// put notifies the followers even if the entry has not changed, since a total may still have the time or data of a
// voided item.
func (r *replay) put(at rules.Ranking, entry *sortkey.Entry) error {
	was := r.Row(at, r.member)
	if err := r.PutEntry(at, r.member, entry); err != nil || r.Row(at, r.member) != was {
		return err
	}
	return r.CatchUp(at, r.member)
}
