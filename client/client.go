package client

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// Options configure [New]. The zero Options suit a local server without keys.
type Options struct {
	// Key is an admin key, a server key or a player token.
	Key string

	// RetryFor is how long a call goes on trying after its first failure, if its context has no deadline.
	// The default is 30 s. Keep it, and deadlines, shorter than the boards' RetryWindow.
	RetryFor time.Duration

	// AttemptTimeout is how long the first attempt waits for its reply before that is taken for lost. Each further one
	// waits twice as long. The default is 10 s. Calls that sweep a board or carry a file wait as long as they need.
	AttemptTimeout time.Duration

	// NoRetry makes each call once, and gives no submission or pop an ID. It implies NoSharing.
	NoRetry bool

	// NoSharing gives each call of [Board.Submit] a request of its own. Set it if HTTPClient needs values from the
	// call's context, since a request that concurrent calls share has none of theirs.
	NoSharing bool

	// HTTPClient makes the requests, for a proxy, a certificate or tracing. Redirects are never followed. Leave its
	// Timeout unset, since that would also end streams and downloads. An [http.Transport] with ForceAttemptHTTP2 and no
	// HTTP2 settings is copied, and the copy checks the health of its connections.
	HTTPClient *http.Client
}

// Client is a Laurel server, in the place of the library's DB. It is safe for concurrent use.
type Client struct {
	address string
	opts    Options
	http    http.Client
	guest   *guestSession // takes the place of the key, if there is one
	lines   *lines

	ownsTransport bool
}

// New returns a client of the server at an http:// or https:// address, which may end in a path. It makes no call.
// The options may be nil.
func New(address string, opts *Options) (*Client, error) {
	if !isPlainAddress(address) {
		// The address is not repeated, because it may hold a password.
		return nil, errors.New(`the server's address must look like "http://127.0.0.1:7373", without a password or a query`)
	}
	c := &Client{address: strings.TrimRight(address, "/"), opts: *cmp.Or(opts, &Options{}), lines: newLines()}
	c.opts.Key = strings.TrimSpace(c.opts.Key)
	if strings.ContainsFunc(c.opts.Key, unicode.IsControl) {
		return nil, errors.New("the key has a line break or another control character in it")
	}
	if c.opts.RetryFor < 0 || c.opts.AttemptTimeout < 0 {
		return nil, errors.New("RetryFor and AttemptTimeout cannot be negative; to make each call once, set NoRetry")
	}
	c.opts.RetryFor = cmp.Or(c.opts.RetryFor, 30*time.Second)
	c.opts.AttemptTimeout = cmp.Or(c.opts.AttemptTimeout, 10*time.Second)

	c.http = *cmp.Or(c.opts.HTTPClient, &http.Client{Transport: newTransport()})
	c.ownsTransport = c.opts.HTTPClient == nil
	if checked := withHealthCheck(c.http.Transport); checked != nil {
		c.http.Transport, c.ownsTransport = checked, true
	}
	// Following a redirect would turn a write into a GET that seems to succeed.
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c, nil
}

func isPlainAddress(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return false
	}
	return parsed.Scheme == "http" || parsed.Scheme == "https"
}

// Close closes the connections that are not in use, unless they belong to [Options.HTTPClient].
func (c *Client) Close() error {
	if c.ownsTransport {
		c.http.CloseIdleConnections()
	}
	return nil
}
