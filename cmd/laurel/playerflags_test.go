package main

import (
	"errors"
	"regexp"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

const guestsSecret = "a secret of exactly thirty-two b"

func TestPlayerFlagsThatCannotWork(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{
		"--guests needs a --token-secret":    {"--guests"},
		"--player-edits needs player tokens": {"--player-edits", "name"},
		`"avatar" is not one of`:             {"--player-edits", "name,avatar"},
		"--guest-rate: must be from 1":       {"--guest-rate", "0"},
		"is not text in UTF-8":               {"--blocked-names", fileWith(t, "r\xfcbe\n")},
		"no such file":                       {"--blocked-names", "missing.txt"},
	} {
		invoke(t, "", append([]string{"serve", "--store", t.TempDir(), "--admin-key", adminKey}, flags...)...).failsWith(t, want)
	}
}

func TestAGuestIsNamedRenamedAndBanned(t *testing.T) {
	const inUTF16 = "\xff\xfek\x00a\x00l\x00e\x00\r\x00\n\x00\r\x00\n\x00l\x00e\x00e\x00k\x00"
	server := launchKeyedServer(t, "--guests", "--token-secret", guestsSecret, "--player-edits", "name", "--blocked-names", fileWith(t, inUTF16))
	stranger, err := client.New(server.url, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer stranger.Close()
	guest, err := stranger.NewGuest(t.Context(), laurel.GuestOptions{})
	if err != nil {
		t.Fatal(err)
	}
	me := stranger.AsGuest(guest).Member(guest.Member)
	rename := func(name string, want error) {
		t.Helper()
		if _, err := me.Rename(t.Context(), name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	rename("Kale", laurel.ErrInvalid)
	rename("Leek", laurel.ErrInvalid)
	server.must("rename", guest.Member, "Player", "--lock")
	rename("Pea", laurel.ErrForbidden)
	server.must("rename", guest.Member, "--unlock")
	rename("Pea", nil)
	if err := me.Erase(t.Context()); !errors.Is(err, laurel.ErrForbidden) {
		t.Errorf("erasing, which was not allowed: %v", err)
	}

	server.must("board", "put", "b")
	server.try("ban", "b", "a", "--until", "").failsWith(t, "--until")
	server.must("ban", "b", "a", "--reason", "speed\x1bhack", "--until", "2999-01-01T00:00:00Z")
	server.must("ban", "--all-boards", "b", "--for", "72h")
	for args, want := range map[string]string{"b": `\na +\S+ +admin +2999-01-01T00:00:00Z +speed\x{fffd}hack\n$`, "--all-boards": `UNTIL\nb +\S+ +admin +\S+\n$`} {
		if listed := server.must("bans", args); !regexp.MustCompile(want).MatchString(listed) {
			t.Errorf("bans %s:\n%s", args, listed)
		}
	}
}
