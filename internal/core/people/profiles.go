package people

import (
	"cmp"
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Profile returns a member's profile.
func (p *People) Profile(ctx context.Context, member string) (laureltype.Profile, error) {
	if err := input.Member("member", member); err != nil {
		return laureltype.Profile{}, err
	}
	profiles, err := p.Profiles(ctx, []string{member})
	if err != nil {
		return laureltype.Profile{}, fault.Public(err)
	}
	if profiles[0] == nil {
		return laureltype.Profile{}, fault.New(laureltype.ErrMemberNotFound, "member %s has no profile", fault.Quote(member))
	}
	return *profiles[0], nil
}

// Profiles returns the profiles of some members, with nil for each who has none.
func (p *People) Profiles(ctx context.Context, members []string) ([]*laureltype.Profile, error) {
	rows, err := ranking.GetMembers(ctx, p, layout.Profiles, members, func(member string) string { return member })
	if err != nil {
		return nil, err
	}
	profiles := make([]*laureltype.Profile, len(members))
	for i, row := range rows {
		if profiles[i], err = DecodeProfile(row); err != nil {
			return nil, err
		}
	}
	return profiles, nil
}

// DecodeProfile returns nil for an absent row.
func DecodeProfile(row store.Row) (profile *laureltype.Profile, _ error) {
	if !row.Exists() {
		return nil, nil
	}
	if err := json.Unmarshal([]byte(row.Value), &profile); err != nil {
		return nil, fmt.Errorf("the profile of %s cannot be read: %w", fault.Quote(row.Key), err)
	}
	return profile, nil
}

// SetProfile replaces a member's profile.
func (p *People) SetProfile(ctx context.Context, member string, profile laureltype.Profile) error {
	row, profileErr := encodeProfile(&profile)
	if err := cmp.Or(p.checkWrite(member), profileErr); err != nil {
		return fault.Public(err)
	}
	return fault.Public(p.changeProfile(ctx, member, func(store.Row) (store.Content, error) { return row, nil }))
}

// UpdateProfile stores, and returns, what change makes of a member's profile. An error from change is returned as it is.
func (p *People) UpdateProfile(ctx context.Context, member string, change func(*laureltype.Profile) error) (none laureltype.Profile, _ error) {
	if err := p.checkWrite(member); err != nil {
		return none, err
	}
	var profile *laureltype.Profile
	var changeErr error
	err := p.changeProfile(ctx, member, func(was store.Row) (store.Content, error) {
		stored, err := DecodeProfile(was)
		if err != nil {
			return store.Content{}, err
		}
		profile = cmp.Or(stored, &laureltype.Profile{})
		if changeErr = change(profile); changeErr != nil {
			return store.Content{}, changeErr
		}
		return encodeProfile(profile)
	})
	if err != nil {
		return none, cmp.Or(changeErr, fault.Public(err))
	}
	return *profile, nil
}

// encodeProfile checks a profile and returns its row. It compacts the profile's data in place.
func encodeProfile(profile *laureltype.Profile) (store.Content, error) {
	if err := profile.Validate(); err != nil {
		return store.Content{}, err
	}
	data, err := input.Data(profile.Data)
	if err != nil {
		return store.Content{}, err
	}
	profile.Data = nil
	if data != "" {
		profile.Data = []byte(data)
	}
	value, err := json.Marshal(profile)
	return store.Content{Value: string(value), State: store.Hidden}, err
}

func (p *People) deleteProfile(ctx context.Context, member string) error {
	return p.changeProfile(ctx, member, func(store.Row) (store.Content, error) { return store.Content{}, nil })
}
