package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

const (
	defaultProfileCalls = 16
	profilesRemembered  = 10_000
)

// profiles lays the fields that rows carry over members' profiles, and keeps the other fields. In a dry run it only
// looks.
type profiles struct {
	im      *Import
	applied *lru.Cache[string, laurel.Profile] // spares the calls for a member who has many rows

	mu      sync.Mutex
	renamed finding
}

func newProfiles(im *Import) *profiles {
	applied, _ := lru.New[string, laurel.Profile](profilesRemembered) // fails only for a size below 1
	return &profiles{im: im, applied: applied}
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
	group.SetLimit(cmp.Or(p.im.ProfileCalls, defaultProfileCalls))
	for member, r := range latest {
		before, met := p.applied.Get(member)
		if met && reflect.DeepEqual(before, *r.profile) {
			continue
		}
		p.applied.Add(member, *r.profile)
		group.Go(func() error {
			if err := p.set(ctx, r, met); err != nil {
				return fmt.Errorf("%s: setting the profile: %w", r.where(), err)
			}
			return nil
		})
	}
	return group.Wait()
}

// set does not count a name as replaced if the import has met the member before, and so may have set it itself.
func (p *profiles) set(ctx context.Context, r record, met bool) error {
	member := p.im.Server.member(r.submission.Member)
	stored, err := persist(ctx, func() (laurel.Profile, error) { return member.Profile(ctx) })
	if err != nil && !errors.Is(err, laurel.ErrMemberNotFound) {
		return err
	}
	merged := overlay(stored, *r.profile)
	if err == nil && reflect.DeepEqual(merged, stored) {
		return nil
	}
	if !p.im.DryRun {
		if _, err := persist(ctx, func() (any, error) { return nil, member.SetProfile(ctx, merged) }); err != nil {
			return err
		}
	}
	if !met && stored.Name != "" && stored.Name != merged.Name {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.renamed.add(r.place.Line, func() string {
			return fmt.Sprintf("the member %s goes from %s to %s", tabular.Quote(r.submission.Member), tabular.Quote(stored.Name), tabular.Quote(merged.Name))
		})
	}
	return nil
}

func (p *profiles) warn() {
	p.im.report.NamesReplaced = p.renamed.count
	verb := "replaced"
	if p.im.DryRun {
		verb = "would replace"
	}
	p.im.warn("names_replaced", p.renamed, fmt.Sprintf("the file %s %s, on every board. "+
		"If its ids, such as bib numbers, are other people's elsewhere, pass --no-names", verb, count(p.renamed.count, "name")))
}

func overlay(base, top laurel.Profile) laurel.Profile {
	if top.Data == nil {
		top.Data = base.Data
	}
	top.Name, top.AvatarURL, top.URL = cmp.Or(top.Name, base.Name), cmp.Or(top.AvatarURL, base.AvatarURL), cmp.Or(top.URL, base.URL)
	return top
}
