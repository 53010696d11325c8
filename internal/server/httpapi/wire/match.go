package wire

import "github.com/laurelrank/laurel"

// The library's limits on matches.
const (
	MaxMatchMembers = 5000   // and so sides
	MaxPageMembers  = 15_000 // of a page's matches together
	MaxEntryMatches = 100    // that an entry shows
)

// matchBounds leave each side of the largest race room for its segments.
var matchBounds = bounds{tokens: 64 * MaxMatchMembers, items: MaxMatchMembers}

// DecodeMatch reads the match with the given id. A reply that gives a match is such a body.
func DecodeMatch(body []byte, id string) (laurel.Match, error) {
	var request laurel.StoredMatch
	if err := matchBounds.measure(body); err != nil {
		return request.Match, err
	}
	if err := decode(body, &request, ofIDs); err != nil {
		return request.Match, err
	}
	if request.ID != "" && request.ID != id {
		return request.Match, InvalidField("id", "id is %.80q but the path names %.80q; make them match, or leave id out", request.ID, id)
	}
	return request.Match, nil
}
