package auth

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// proxyHeaders, and any header that begins with "X-Forwarded", show that a local connection speaks for someone else.
var proxyHeaders = []string{"Forwarded", "Via", "X-Real-Ip", "X-Client-Ip", "True-Client-Ip", "Cf-Connecting-Ip"}

// IsLoopback reports whether an address, with or without a port, can only mean this machine. It resolves no name:
// whoever owns a name can point it here.
func IsLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	if strings.EqualFold(host, "localhost") {
		return true
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback()
}

// CheckLocal says why a request is not plainly local, if it is not. Being reached over loopback is not enough,
// since a proxy or any page in the user's browser can do that.
//
// With isPage, the request is for a page that holds no data, to which another site may link. Pages at
// trustedOrigins may call too, if they are themselves served from this machine.
func CheckLocal(r *http.Request, isPage bool, trustedOrigins []string) error {
	if !IsLoopback(r.RemoteAddr) {
		return errors.New("it comes from another machine")
	}
	if !IsLoopback(r.Host) {
		return fmt.Errorf("its Host is %.80q and not localhost or 127.0.0.1", r.Host)
	}
	if !r.ProtoAtLeast(1, 1) { // the only trace that a bare proxy_pass in an older nginx leaves
		return errors.New("it uses HTTP/1.0, as a proxy does")
	}
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded") || slices.Contains(proxyHeaders, name) {
			return fmt.Errorf("its %.80s header shows that it was forwarded", name)
		}
	}

	origin := r.Header.Get("Origin")
	if _, host, _ := strings.Cut(origin, "://"); slices.Contains(trustedOrigins, origin) && IsLoopback(host) {
		return nil
	}
	if isPage && r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		return nil
	}
	site := r.Header.Get("Sec-Fetch-Site")
	if (site != "" && site != "same-origin" && site != "none") || (origin != "" && origin != "http://"+r.Host) {
		return errors.New("a page of another site sent it")
	}
	return nil
}
