package httpapi

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
)

// router is a tree of path segments. It stands in for [http.ServeMux], which redirects paths that it would clean
// and cannot match a member named "/".
type router struct {
	fixed     map[string]*router
	wildcard  *router
	name      string // of the wildcard that leads here
	endpoints []*endpoint
}

// endpoint is a route on one server.
type endpoint struct {
	*route
	succeeded prometheus.Counter
	latency   prometheus.Observer // nil where a reply lasts as long as the caller likes
}

// pathValues are the wildcards of a path, decoded.
type pathValues struct {
	board, member string
	other         string // the liker, the friend, the match or the period
}

func newRouter(table []route, m *metrics) *router {
	root := &router{}
	for i := range table {
		node := root
		for segment := range strings.SplitSeq(table[i].path[1:], "/") {
			node = node.child(segment)
		}
		node.endpoints = append(node.endpoints, m.endpoint(&table[i]))
	}
	return root
}

func (n *router) child(segment string) *router {
	if strings.HasPrefix(segment, "{") {
		if n.wildcard == nil {
			n.wildcard = &router{name: strings.Trim(segment, "{}")}
		}
		return n.wildcard
	}
	if n.fixed == nil {
		n.fixed = map[string]*router{}
	}
	if n.fixed[segment] == nil {
		n.fixed[segment] = &router{}
	}
	return n.fixed[segment]
}

// find returns the node that has the routes for a URL, or nil.
func (n *router) find(u *url.URL, values *pathValues) *router {
	// RawPath is set whenever Path would mislead, as when a segment holds an escaped slash.
	path, escaped := u.Path, u.RawPath != ""
	if escaped {
		path = u.RawPath
	}
	rest, more := strings.CutPrefix(path, "/")
	for more && n.name != "file..." {
		var segment string
		segment, rest, more = strings.Cut(rest, "/")
		if escaped {
			segment, _ = url.PathUnescape(segment) // net/http has refused bad escapes
		}
		if next := n.fixed[segment]; next != nil {
			n = next
			continue
		}
		if n = n.wildcard; n == nil || segment == "" && n.name != "file..." {
			return nil
		}
		switch n.name {
		case "board":
			values.board = segment
		case "member":
			values.member = segment
		default:
			values.other = segment
		}
	}
	if len(n.endpoints) == 0 {
		return nil
	}
	return n
}

// endpoint returns nil if there is no such node, or no such method on it.
func (n *router) endpoint(method string) *endpoint {
	if n == nil {
		return nil
	}
	for _, e := range n.endpoints {
		if e.method == method || (method == http.MethodHead && e.takesHead()) {
			return e
		}
	}
	return nil
}

func (n *router) methods() []string {
	var methods []string
	for _, e := range n.endpoints {
		methods = append(methods, e.method)
		if e.takesHead() {
			methods = append(methods, http.MethodHead)
		}
	}
	slices.Sort(methods)
	return methods
}
