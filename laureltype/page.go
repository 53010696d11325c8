package laureltype

import (
	"encoding/json"
	"time"
)

// Entry is a member's row in a ranking.
type Entry struct {
	Rank        int               `json:"rank"`                  // from 1
	OverallRank int               `json:"overall_rank,omitzero"` // where Rank counts among a list of members
	Previous    *Previous         `json:"previous,omitzero"`     // with View.Compare, if the entry had a place
	Member      string            `json:"member"`
	Score       Number            `json:"score"`
	At          time.Time         `json:"at"`
	Tiebreaks   map[string]Number `json:"tiebreaks,omitzero"`
	Tier        string            `json:"tier,omitzero"`    // by its place in the whole ranking, if it is in any
	Members     int               `json:"members,omitzero"` // of a team: the listed entries in its segment
	Parts       int               `json:"parts,omitzero"`   // of a total under TotalOf: the segments that it adds up
	Data        json.RawMessage   `json:"data,omitzero"`
	Profile     *Profile          `json:"profile,omitzero"` // with View.Profiles, if the member has one
	Likes       *int              `json:"likes,omitzero"`   // with View.Likes
	Zone        Zone              `json:"zone,omitzero"`    // in a league's group
	Liked       bool              `json:"liked,omitzero"`   // View.LikedBy likes the entry

	// On a board with Rules.Matches.
	Record  *Record      `json:"record,omitzero"`
	Rating  *Rating      `json:"rating,omitzero"`  // under SystemGlicko2 and SystemOpenSkill
	Matches []EntryMatch `json:"matches,omitzero"` // with View.Matches: the latest 100 in this ranking, newest first
}

// Standing is an entry with the size of its ranking.
type Standing struct {
	Entry
	Total      int     `json:"total"`
	TopPercent float64 `json:"top_percent,omitzero"` // 100 × rank / total, by competition rank on a dense board; 0 on a capped one

	// Provisional says that the member has played fewer than MatchRules.MinMatches, and so has no Rank.
	Provisional bool `json:"provisional,omitzero"`
}

// PastEntry is an entry with its period.
type PastEntry struct {
	Period Period `json:"period"`
	Entry
}

// Page is a run of entries from one ranking.
type Page struct {
	Board      string   `json:"board"`
	Period     Period   `json:"period"`
	Segment    string   `json:"segment,omitzero"`
	By         string   `json:"by,omitzero"` // on a page of teams
	Total      int      `json:"total"`
	Matched    *int     `json:"matched,omitzero"` // entries within the score bounds and the tier, if there are any
	Entries    []Entry  `json:"entries"`
	Me         *Entry   `json:"me,omitzero"`          // from Board.Friends
	Missing    []string `json:"missing,omitzero"`     // from Board.Lookup in the order asked, and Board.Friends in byte order
	NextCursor string   `json:"next_cursor,omitzero"` // set while more entries follow
}

// Period is a stretch of time that is ranked on its own. All time has neither start nor end.
type Period struct {
	ID       string    `json:"id"`
	StartsAt time.Time `json:"starts_at,omitzero"`
	EndsAt   time.Time `json:"ends_at,omitzero"`
	Closed   bool      `json:"closed,omitzero"` // it takes no more scores, for good
}

// SegmentTotal is a segment and the number of its entries.
type SegmentTotal struct {
	Segment string `json:"segment"`
	Total   int    `json:"total"`
}

// ScoreRank is where a score would stand.
type ScoreRank struct {
	Rank  int `json:"rank"`
	Total int `json:"total"`
}

// Stats summarise a ranking. An empty ranking has no Best, Worst or Median.
type Stats struct {
	Total     int      `json:"total"`
	Best      Number   `json:"best,omitzero"`
	Worst     Number   `json:"worst,omitzero"`
	Median    Number   `json:"median,omitzero"` // the score at place ⌈n/2⌉
	Histogram []Bucket `json:"histogram"`       // ascending
}

// Bucket counts the scores from From up to To. Only the last bucket includes its To.
type Bucket struct {
	From  Number `json:"from"`
	To    Number `json:"to"`
	Count int    `json:"count"`
}

// List is one page of a list.
type List[T any] struct {
	Items      []T
	NextCursor string // set while more items follow
}

// Likes are the likes of one entry: their number, and one page of the likers in byte order.
type Likes struct {
	Likes      int      `json:"likes"`
	Members    []string `json:"members"`
	NextCursor string   `json:"next_cursor,omitzero"`
}
