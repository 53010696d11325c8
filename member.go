package laurel

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Member is a handle on what all boards share of a member: their profile and their friends.
// It is cheap to make and to copy.
type Member struct {
	db *DB
	id string
}

// Member returns the member with an id. Members need no registering.
func (db *DB) Member(id string) Member { return Member{db, id} }

// Profile returns the member's profile, or [ErrMemberNotFound] if there is none.
func (m Member) Profile(ctx context.Context) (Profile, error) {
	if err := checkMember("member", m.id); err != nil {
		return Profile{}, err
	}
	owner := []Entry{{Member: m.id}}
	if err := m.db.addProfiles(ctx, owner); err != nil {
		return Profile{}, classified(err)
	}
	if owner[0].Profile == nil {
		return Profile{}, refusal(ErrMemberNotFound, "member %s has no profile", quoted(m.id))
	}
	return *owner[0].Profile, nil
}

// SetProfile replaces the member's profile. It touches no score.
func (m Member) SetProfile(ctx context.Context, p Profile) error {
	if err := cmp.Or(m.checkWrite(), p.Validate()); err != nil {
		return err
	}
	data, _ := compactData(p.Data) // checked above
	if p.Data = nil; data != "" {
		p.Data = []byte(data)
	}
	value, err := json.Marshal(p)
	if err == nil {
		_, err = store.Apply(ctx, m.db.store, m.lane().Partition, store.Set(layout.Profiles, m.id, store.Content{Value: string(value), State: store.Hidden}))
	}
	return classified(err)
}

// Validate returns the [ErrInvalid] that [Member.SetProfile] would, if any.
func (p Profile) Validate() error {
	_, dataErr := compactData(p.Data)
	return cmp.Or(checkText("name", p.Name, maxTitleBytes), checkURL("avatar_url", p.AvatarURL), checkURL("url", p.URL), dataErr)
}

func (m Member) checkWrite() error {
	if m.db.options.ReadOnly {
		return ErrReadOnly
	}
	return checkMember("member", m.id)
}

func (m Member) lane() *lane.Lane { return m.db.people[layout.Shard(m.id, layout.PeopleShards)] }

func checkURL(field, text string) error {
	if err := checkText(field, text, maxURLBytes); err != nil || text == "" {
		return err
	}
	if parsed, err := url.Parse(text); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return invalid("%s is %s; give a whole http or https address", field, quoted(text))
	}
	return nil
}

func (db *DB) addProfiles(ctx context.Context, entries []Entry) error {
	rows, err := getMembers(ctx, db.people, layout.Profiles, mapped(entries, Entry.member), func(member string) string { return member })
	for i, row := range rows {
		if row.State == store.Absent {
			continue
		}
		if err := json.Unmarshal([]byte(row.Value), &entries[i].Profile); err != nil {
			return fmt.Errorf("a stored profile is damaged: %w", err)
		}
	}
	return err
}

// people are the lanes of the partitions for members, by shard.
type people []*lane.Lane

func newPeople(db *DB) people {
	lanes := make(people, layout.PeopleShards)
	for shard := range lanes {
		lanes[shard] = &lane.Lane{Store: db.store, Partition: layout.People(shard), Counters: &db.counters}
	}
	return lanes
}

// Shards implements [view.Source].
func (p people) Shards() int { return len(p) }

// Read implements [view.Source].
func (p people) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	return p[shard].Store.Read(ctx, p[shard].Partition, queries)
}
