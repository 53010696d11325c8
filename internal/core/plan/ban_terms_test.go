package plan

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// These bytes are part of the stored format.
func TestAStatusWithTermsAsItIsStored(t *testing.T) {
	now := time.Date(2026, 3, 27, 10, 0, 0, 0, time.UTC)
	terms, err := NewTerms(laureltype.BanTerms{Reason: "a\x00b", By: "admin", Until: now.Add(time.Hour)}, now)
	status := Status{BannedHere: true, Terms: terms, BannedEverywhere: true, Removal: Removal{Call: "c", Segment: "city:x", until: '{'}}
	stored := store.Listing(`{"at":"2026-03-27T10:00:00Z","by":"admin","reason":"a\u0000b","until":"2026-03-27T11:00:00Z"}` +
		"\x00\x80\x00\x00\x00\x00\x00\x00{c\x00\x00city:x\x01")
	if err != nil || status.Content() != stored || DecodeStatus(stored) != status {
		t.Errorf("it is stored as %q, and read as %+v; %v", status.Content().Value, DecodeStatus(stored), err)
	}
}
