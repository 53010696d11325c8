package httpapi

import (
	"net/http"
	"net/netip"
	"strings"
)

// sharedAddresses is the range of RFC 6598, where Tailscale and many Kubernetes clusters put their proxies.
var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

// networkOf returns the sender's IPv4 address or, since one host may have all of it, its IPv6 /64.
func networkOf(r *http.Request) string {
	address := senderOf(r)
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// senderOf follows X-Forwarded-For back from the peer, for as long as each hop is on a private network. Such a hop is
// believed about whom it forwards for: a lie wins it another share, and no access.
func senderOf(r *http.Request) netip.Addr {
	sender, _ := parseHop(r.RemoteAddr) // peers without an address share the zero one
	hops := strings.Join(r.Header["X-Forwarded-For"], ",")
	for sender.IsLoopback() || sender.IsPrivate() || sender.IsLinkLocalUnicast() || sharedAddresses.Contains(sender) {
		comma := strings.LastIndexByte(hops, ',')
		earlier, ok := parseHop(strings.TrimSpace(hops[comma+1:]))
		if !ok {
			break
		}
		sender, hops = earlier, hops[:max(comma, 0)]
	}
	return sender
}

// parseHop reads an address, with or without a port. Azure's gateways send one.
func parseHop(text string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap(), true
	}
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap(), err == nil
}
