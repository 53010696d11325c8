package layout

import (
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The tables of a [People] partition for players who act for themselves.
var (
	Guests     = store.Table{Name: "guests"}                                 // member → Digest(member, secret); hidden, which spares Redis an order
	GuestRates = store.Table{Name: "guest-rates", SortSize: sortkey.IntSize} // Digest(network) → when its allowance is whole again

	// FriendRequests leads from a member to each whom they have asked. The forward row holds a random number, which
	// tells a request from a later one.
	FriendRequests = relation("friend-requests")
)
