package people

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	guestPrefix   = "guest-"
	guestIDLength = 16 // 80 random bits; an id is no secret, and every entry holds one
)

// NewGuest makes up a member, and stores the hash of their secret together with their name.
func (p *People) NewGuest(ctx context.Context, options laureltype.GuestOptions) (none laureltype.Guest, _ error) {
	if err := p.catalog.CheckWritable(); err != nil {
		return none, err
	}
	profile, err := p.firstProfile(options.Name)
	if err != nil {
		return none, err
	}
	if err := p.admitGuest(ctx, options.From, options.PerHour); err != nil {
		return none, fault.Public(err)
	}
	for {
		guest := laureltype.Guest{Member: guestPrefix + strings.ToLower(rand.Text()[:guestIDLength]), Secret: rand.Text()}
		isNew, err := p.storeGuest(ctx, guest, profile)
		if err != nil {
			return none, fault.Public(err)
		}
		if isNew {
			return guest, nil
		}
	}
}

// firstProfile is absent for a guest without a name.
func (p *People) firstProfile(name string) (store.Content, error) {
	if name == "" {
		return store.Content{}, nil
	}
	name, err := p.checkChosen(name)
	if err != nil {
		return store.Content{}, err
	}
	return encodeProfile(&laureltype.Profile{Name: name})
}

func (p *People) storeGuest(ctx context.Context, guest laureltype.Guest, profile store.Content) (isNew bool, _ error) {
	absent := store.Row{Key: guest.Member}
	edits := []store.Edit{store.Replace(layout.Guests, absent, store.Content{Value: hashOf(guest), State: store.Hidden})}
	if profile.Exists() {
		edits = append(edits, store.Replace(layout.Profiles, absent, profile))
		edits = append(edits, indexEdits(absent, store.Row{Key: guest.Member, Content: profile})...)
	}
	return store.Apply(ctx, p.catalog.Store, p.laneOf(guest.Member).Partition, edits...)
}

// hashOf can be a quick hash, since a secret is 130 random bits and no password.
func hashOf(guest laureltype.Guest) string { return layout.Digest(guest.Member, guest.Secret) }

// IsGuest reports whether a member was made as a guest, and has not been erased.
func (p *People) IsGuest(ctx context.Context, member string) (bool, error) {
	row, err := p.guestRow(ctx, member)
	return row.Exists(), err
}

// HasSecret reports whether a member is a guest with this secret.
func (p *People) HasSecret(ctx context.Context, member, secret string) (bool, error) {
	row, err := p.guestRow(ctx, member)
	hash := hashOf(laureltype.Guest{Member: member, Secret: secret})
	return subtle.ConstantTimeCompare([]byte(row.Value), []byte(hash)) == 1, err
}

func (p *People) guestRow(ctx context.Context, member string) (store.Row, error) {
	if err := input.Member("member", member); err != nil {
		return store.Row{}, err
	}
	row, err := store.GetRow(ctx, p.catalog.Store, p.laneOf(member).Partition, layout.Guests, member)
	return row, fault.Public(err)
}

// EndGuest forgets a member's secret. An erasure begins with this, so that the guest adds nothing while it runs.
func (p *People) EndGuest(ctx context.Context, member string) error {
	_, err := store.Apply(ctx, p.catalog.Store, p.laneOf(member).Partition, store.Delete(layout.Guests, member))
	return err
}
