package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/client"
)

const (
	profileCallsAtOnce = 16
	profilesRemembered = 10_000
)

// profiles lays the fields that rows carry over members' profiles, and keeps the other fields.
type profiles struct {
	server  *client.Client
	applied *lru.Cache[string, laurel.Profile] // spares the calls for a member who has many rows
}

func newProfiles(server *client.Client) *profiles {
	applied, _ := lru.New[string, laurel.Profile](profilesRemembered) // fails only for a size below 1
	return &profiles{server, applied}
}

func (p *profiles) update(ctx context.Context, batch []record) error {
	latest := map[string]record{}
	for _, r := range batch {
		if r.profile != nil {
			r.profile = new(overlay(*cmp.Or(latest[r.submission.Member].profile, r.profile), *r.profile))
			latest[r.submission.Member] = r
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(profileCallsAtOnce)
	for member, r := range latest {
		if before, ok := p.applied.Get(member); ok && reflect.DeepEqual(before, *r.profile) {
			continue
		}
		p.applied.Add(member, *r.profile)
		group.Go(func() error {
			if _, err := persist(ctx, func() (any, error) { return nil, p.set(ctx, member, *r.profile) }); err != nil {
				return fmt.Errorf("%s: setting the profile: %w", r.place(), err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (p *profiles) set(ctx context.Context, member string, fields laurel.Profile) error {
	stored, err := p.server.Profile(ctx, member)
	if err != nil && !errors.Is(err, laurel.ErrMemberNotFound) {
		return err
	}
	merged := overlay(stored, fields)
	if err == nil && reflect.DeepEqual(merged, stored) {
		return nil
	}
	return p.server.SetProfile(ctx, member, merged)
}

func overlay(base, top laurel.Profile) laurel.Profile {
	if top.Data == nil {
		top.Data = base.Data
	}
	top.Name, top.AvatarURL, top.URL = cmp.Or(top.Name, base.Name), cmp.Or(top.AvatarURL, base.AvatarURL), cmp.Or(top.URL, base.URL)
	return top
}
