package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

const (
	defaultProfileCalls = 16
	profilesRemembered  = 10 * maxRowsPerRequest
)

// names decides where each row's name goes. Profiles are shared by all boards, so one that has another name is taken
// for somebody else's, as when a bib number comes round again, and the row's name goes in its entry's data.
type names struct {
	im    *Import
	known *lru.Cache[string, *profile] // spares the calls for a member who has many rows

	renamed, unused sheet.Finding
}

// profile is a member's, with what the import has laid over it.
type profile struct {
	laurel.Profile
	exists, changed, renamed bool
}

func newNames(im *Import) *names {
	known, _ := lru.New[string, *profile](profilesRemembered) // fails only for a size below 1
	return &names{im: im, known: known}
}

// decide runs before a batch is sent, since it may give a record data.
func (n *names) decide(ctx context.Context, batch []record) error {
	unknown := map[string]*profile{}
	for _, r := range batch {
		if r.Profile == nil {
			continue
		}
		if _, known := n.known.Get(r.Submission.Member); !known {
			unknown[r.Submission.Member] = &profile{}
			n.known.Add(r.Submission.Member, unknown[r.Submission.Member])
		}
	}
	if err := n.each(ctx, unknown, n.read); err != nil {
		return err
	}
	for i := range batch {
		if r := &batch[i]; r.Profile != nil {
			stored, _ := n.known.Get(r.Submission.Member)
			n.meet(r, stored)
		}
	}
	return nil
}

func (n *names) read(ctx context.Context, member Member, into *profile) (err error) {
	into.Profile, err = persist(ctx, func() (laurel.Profile, error) { return member.Profile(ctx) })
	if into.exists = err == nil; errors.Is(err, laurel.ErrMemberNotFound) {
		return nil
	}
	return err
}

func (n *names) meet(r *record, stored *profile) {
	isAnother := r.Profile.Name != "" && stored.Name != "" && r.Profile.Name != stored.Name
	switch {
	case isAnother && !n.im.Rename && n.im.isOfMatches: // whose entries have no data
		n.unused.Add(r.Place.Line, func() string {
			return fmt.Sprintf("the member %s keeps the name %s, and is not shown as %s; --rename changes it",
				tabular.Quote(r.Submission.Member), tabular.Quote(stored.Name), tabular.Quote(r.Profile.Name))
		})
		r.Profile = nil
	case isAnother && !n.im.Rename:
		r.Submission.Data, r.Profile = withName(r.Submission.Data, r.Profile.Name), nil
		n.im.report.NamesKept++
	case n.im.NoNames:
		r.Profile = nil
	default:
		if isAnother && stored.exists && !stored.renamed {
			stored.renamed = true
			n.renamed.Add(r.Place.Line, func() string {
				return fmt.Sprintf("the member %s goes from %s to %s, on every board",
					tabular.Quote(r.Submission.Member), tabular.Quote(stored.Name), tabular.Quote(r.Profile.Name))
			})
		}
		merged := overlay(stored.Profile, *r.Profile)
		stored.changed = stored.changed || !reflect.DeepEqual(merged, stored.Profile)
		stored.Profile = merged
	}
}

func (n *names) warn() {
	if n.unused.Count > 0 {
		n.im.warn(ImportWarning{"names_differ", n.unused.String(), n.unused.Count, n.unused.Lines})
	}
	if n.im.report.NamesReplaced = n.renamed.Count; n.renamed.Count > 0 {
		n.im.warn(ImportWarning{"names_replaced", n.renamed.String(), n.renamed.Count, n.renamed.Lines})
	}
}

// store runs after a batch is sent, so that a member whose rows were all refused gets no profile.
func (n *names) store(ctx context.Context, batch []record) error {
	changed := map[string]*profile{}
	for _, r := range batch {
		if r.Profile == nil || r.Fault != nil || n.im.DryRun {
			continue
		}
		if stored, _ := n.known.Peek(r.Submission.Member); stored.changed {
			changed[r.Submission.Member], stored.changed = stored, false
		}
	}
	return n.each(ctx, changed, func(ctx context.Context, member Member, p *profile) error {
		_, err := persist(ctx, func() (any, error) { return nil, member.SetProfile(ctx, p.Profile) })
		if errors.Is(err, laurel.ErrForbidden) {
			return fmt.Errorf("%w; to leave profiles alone, run the import again with --no-names", err)
		}
		return err
	})
}

// each makes a call for each of some members, several at once.
func (n *names) each(ctx context.Context, profiles map[string]*profile, call func(context.Context, Member, *profile) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(n.im.ProfileCalls, defaultProfileCalls))
	for _, member := range slices.Sorted(maps.Keys(profiles)) {
		group.Go(func() error {
			if err := call(ctx, n.im.Server.member(member), profiles[member]); err != nil {
				return fmt.Errorf("the profile of %s: %w", tabular.Quote(member), err)
			}
			return nil
		})
	}
	return group.Wait()
}

// withName adds a name to an entry's data, unless that has one.
func withName(data []byte, name string) []byte {
	fields := map[string]jsontext.Value{}
	if (laurel.Entry{Data: data}).Name() != "" || data != nil && json.Unmarshal(data, &fields) != nil {
		return data
	}
	fields["name"], _ = jsontext.AppendQuote(nil, name)      // a profile's name is valid UTF-8
	data, _ = json.Marshal(fields, json.Deterministic(true)) // and these are valid JSON
	return data
}

func overlay(base, top laurel.Profile) laurel.Profile {
	if top.Data == nil {
		top.Data = base.Data
	}
	top.Name, top.AvatarURL, top.URL = cmp.Or(top.Name, base.Name), cmp.Or(top.AvatarURL, base.AvatarURL), cmp.Or(top.URL, base.URL)
	top.NameLocked = top.NameLocked || base.NameLocked
	return top
}
