package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// playerFlags say what players may do without a server of the game's own.
type playerFlags struct {
	Guests       bool     `help:"Let anyone become a player, with no account. Needs --token-secret."`
	GuestRate    int      `default:"60" help:"How many guests one address may make in an hour."`
	PlayerEdits  []string `placeholder:"EDIT" help:"What players may change of their own: name, friends, erase, or none. With --guests, all three by default."`
	BlockedNames string   `placeholder:"FILE" help:"Words that no player may have in their name, one on each line."`
}

// configurePlayers puts the flags in a server's settings.
func (f playerFlags) configurePlayers(config *httpapi.Config) (err error) {
	if f.GuestRate < 1 || f.GuestRate > math.MaxInt32 {
		return usageError(fmt.Sprintf("--guest-rate: must be from 1 to %d, not %d", math.MaxInt32, f.GuestRate))
	}
	config.Guests, config.GuestRate = f.Guests, f.GuestRate
	config.PlayerEdits, err = f.edits()
	return err
}

func (f playerFlags) edits() (edits []httpapi.Edit, _ error) {
	named := trimmed(f.PlayerEdits)
	switch {
	case len(named) == 0 && f.Guests:
		return httpapi.AllEdits(), nil
	case slices.Equal(named, []string{"none"}):
		return nil, nil
	}
	for _, name := range named {
		if !slices.Contains(httpapi.AllEdits(), httpapi.Edit(name)) {
			return nil, usageError(fmt.Sprintf("--player-edits: %q is not one of %s; give some of those, or none alone", name, fault.List(httpapi.AllEdits())))
		}
		edits = append(edits, httpapi.Edit(name))
	}
	return edits, nil
}

// blockedNames reads the file, in UTF-8 or as Windows saves Unicode.
func (f playerFlags) blockedNames() ([]string, error) {
	if f.BlockedNames == "" {
		return nil, nil
	}
	saved, err := os.ReadFile(f.BlockedNames)
	if err != nil {
		return nil, fmt.Errorf("--blocked-names: %w", err)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(saved))
	if err != nil || strings.ContainsAny(text, "\x00"+string(utf8.RuneError)) {
		return nil, fmt.Errorf("--blocked-names: %s is not text in UTF-8; save it so, with a word on each line", f.BlockedNames)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), nil
}
