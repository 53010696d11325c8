package httpapi

import (
	"net/http"
	"strings"
)

// route declares one operation of the API.
type route struct {
	method, path string
	who          *policy
	query        []*param
	handle       func(*call) error
	weigh        func(*call) int // the bytes that a call holds, if that does not follow from its limit

	body, reply  any    // a value of the type of each JSON body; nil if there is none
	optionalBody bool   // an empty body stands for {}
	creates      bool   // it answers 201
	upload       bool   // the body is a file, which the handler reads
	media        string // the type of a reply that is not JSON
	tagged       bool   // its reply has an ETag
	slow         bool   // it may rightly take longer than the server's write timeout

	id             string
	tag            string // filled in from its feature
	summary, about string
	statuses       map[int]string // answers particular to this route
}

// The types of the replies that are not JSON.
const (
	mediaBackup  = "application/octet-stream"
	mediaEvents  = "text/event-stream"
	mediaFile    = "text/csv" // or another of fileTypes
	mediaMetrics = "text/plain"
	mediaPage    = "text/html"
)

// mediaPatch is the type of the body of a PATCH.
const mediaPatch = "application/merge-patch+json"

func (r *route) isAPI() bool  { return strings.HasPrefix(r.path, "/v1/") }
func (r *route) isPage() bool { return r.media == mediaPage }
func (r *route) isStream() bool {
	return r.media == mediaEvents || r.media == mediaBackup || r.media == mediaFile
}
func (r *route) takesHead() bool { return r.method == http.MethodGet && !r.isStream() }

func (r *route) successStatus() int {
	if r.reply == nil && r.media == "" {
		return http.StatusNoContent
	}
	if r.creates {
		return http.StatusCreated
	}
	return http.StatusOK
}
