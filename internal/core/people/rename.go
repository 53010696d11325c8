package people

import (
	"context"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/names"
	"github.com/laurelrank/laurel/laureltype"
)

// Rename sets the name that a member has chosen for themselves, and returns their profile.
func (p *People) Rename(ctx context.Context, member, name string) (laureltype.Profile, error) {
	return p.UpdateProfile(ctx, member, func(profile *laureltype.Profile) (err error) {
		if profile.NameLocked {
			return fault.In("name", laureltype.ErrForbidden, "the name of %s is locked, and only a moderator can change it", fault.Quote(member))
		}
		profile.Name, err = p.checkChosen(name)
		return err
	})
}

// checkChosen returns a name as it is to be stored.
func (p *People) checkChosen(name string) (string, error) {
	name, err := names.Chosen(name)
	if err == nil && p.blocked.Blocks(name) {
		return "", fault.Invalid("name", "name has a word that is not allowed here; choose another")
	}
	return name, err
}
