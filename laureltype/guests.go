package laureltype

import "net/netip"

// Guest is a member whom Laurel made up, for a player without an account.
type Guest struct {
	Member string `json:"member"`
	Secret string `json:"secret"` // proves who they are; only its hash is stored, so it cannot be shown again
}

// GuestOptions say how a guest is made. The zero GuestOptions make one without a name, and set no limit.
type GuestOptions struct {
	// Name is held to the rules for the names that players choose.
	Name string

	// PerHour, unless it is 0, is how many guests the address From may make in an hour, on all servers together.
	// It may make them all at once. An IPv6 /64 is one address, and a /48 may make 16 times as many.
	PerHour int
	From    netip.Addr
}
