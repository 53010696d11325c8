package plan

import (
	"encoding/binary"
	"errors"

	"github.com/laurelrank/laurel/internal/store"
)

// Career is a member's row in [layout.Seats]. The zero Career is a newcomer's.
type Career struct {
	Seat Seat // until its outcome is written down

	Last     Seat // the latest whose outcome is
	LastRank int  // 0 without a listed entry
	LastMove int  // in divisions: +1, 0 or -1

	HasAssigned bool
	Assigned    int // the division of the next seat, whatever happens before it
}

// Seat is a place in a group. The zero Seat is none.
type Seat struct {
	Period   string // its id
	Division int    // from 0 for the lowest
	Group
}

// Group is one of a division's groups in a period.
type Group struct {
	Number    int  // from 1
	Scattered bool // the board has been resharded since it opened, so it may have members in any shard
}

// Vacancies is a division's row in [layout.Vacancies], in one shard.
type Vacancies struct {
	Period  string      // its id
	Highest int         // no group of this shard has a higher number, nor any that is scattered
	Open    []OpenGroup // the first takes the next member. Only resharding leaves more than one
}

// OpenGroup is a group that may have free seats.
type OpenGroup struct {
	Group
	Taken int // seats, those of members who have been removed included
}

// Content is the career as it is stored: its fields in order, each number a varint and each text after its length.
func (c Career) Content() store.Content {
	if c == (Career{}) {
		return store.Content{}
	}
	value := make(fields, 0, 48).seat(c.Seat).seat(c.Last).number(c.LastRank).number(c.LastMove + 1)
	return value.flag(c.HasAssigned).number(c.Assigned).content()
}

// DecodeCareer is the inverse of [Career.Content], on a board with so many divisions.
func DecodeCareer(row store.Content, divisions int) (Career, error) {
	if !row.Exists() {
		return Career{}, nil
	}
	r := fieldReader{rest: row.Value}
	c := Career{Seat: r.seat(), Last: r.seat(), LastRank: r.number(), LastMove: r.number() - 1, HasAssigned: r.flag(), Assigned: r.number()}
	reached := c.Last.Division + c.LastMove
	if !r.isWhole() || reached < 0 || max(c.Seat.Division, c.Last.Division, reached, c.Assigned) >= divisions {
		return Career{}, errors.New("a member's seat in a league cannot be read")
	}
	return c, nil
}

// Content is the vacancies as they are stored, in the manner of [Career.Content].
func (v Vacancies) Content() store.Content {
	value := make(fields, 0, 32).text(v.Period).number(v.Highest)
	for _, open := range v.Open {
		value = value.group(open.Group).number(open.Taken)
	}
	return value.content()
}

// DecodeVacancies is the inverse of [Vacancies.Content].
func DecodeVacancies(row store.Content) (Vacancies, error) {
	if !row.Exists() {
		return Vacancies{}, nil
	}
	r := fieldReader{rest: row.Value}
	v := Vacancies{Period: r.text(), Highest: r.number()}
	for r.rest != "" {
		v.Open = append(v.Open, OpenGroup{r.group(), r.number()})
	}
	if !r.isWhole() {
		return Vacancies{}, errors.New("a division's count of seats cannot be read")
	}
	return v, nil
}

// fields is a value that is being written.
type fields []byte

func (f fields) number(n int) fields    { return binary.AppendUvarint(f, uint64(n)) }
func (f fields) text(s string) fields   { return append(f.number(len(s)), s...) }
func (f fields) group(g Group) fields   { return f.number(g.Number).flag(g.Scattered) }
func (f fields) seat(s Seat) fields     { return f.text(s.Period).number(s.Division).group(s.Group) }
func (f fields) content() store.Content { return store.Content{Value: string(f), State: store.Hidden} }

func (f fields) flag(set bool) fields {
	if set {
		return f.number(1)
	}
	return f.number(0)
}

// fieldReader reads what fields wrote. Once it has met damage, it gives zeros.
type fieldReader struct {
	rest    string
	damaged bool
}

func (r *fieldReader) isWhole() bool { return !r.damaged && r.rest == "" }
func (r *fieldReader) flag() bool    { return r.number() == 1 }
func (r *fieldReader) group() Group  { return Group{r.number(), r.flag()} }
func (r *fieldReader) seat() Seat    { return Seat{r.text(), r.number(), r.group()} }

func (r *fieldReader) number() int {
	n, size := binary.Uvarint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen32)]))
	if size <= 0 {
		*r = fieldReader{damaged: true}
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *fieldReader) text() string {
	size := r.number()
	if size > len(r.rest) {
		*r = fieldReader{damaged: true}
		return ""
	}
	text := r.rest[:size]
	r.rest = r.rest[size:]
	return text
}
