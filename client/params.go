package client

import (
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"strings"

	"github.com/laurelrank/laurel/laureltype"
)

// params are a request's query. A zero value is left out, so that the server's default applies as the library's would.
// A list of strings is sent as a repeated parameter.
type params map[string]any

// always is a value that is sent even if it is zero.
type always struct{ value any }

func (p params) with(more params) params {
	maps.Copy(p, more)
	return p
}

func (p params) encode() string {
	query := url.Values{}
	for name, value := range p {
		switch value := value.(type) {
		case always:
			query.Set(name, fmt.Sprint(value.value))
		case []string:
			query[name] = value
		default:
			if !reflect.ValueOf(value).IsZero() {
				query.Set(name, fmt.Sprint(value))
			}
		}
	}
	return query.Encode()
}

func pagingParams(paging laureltype.Paging) params {
	return params{"limit": paging.Limit, "cursor": paging.Cursor}
}

// rankingParams pick a ranking, for a call that returns no entries.
func rankingParams(v laureltype.View) params {
	return params{"period": v.Period, "segment": v.Segment, "by": v.By, "timezone": v.Timezone}
}

func viewParams(v laureltype.View) params {
	return rankingParams(v).with(params{"compare": v.Compare, "include": included(v), "liked_by": v.LikedBy})
}

func pageParams(q laureltype.PageQuery) params {
	return viewParams(q.View).with(params{
		"limit": q.Limit, "offset": q.Offset, "cursor": q.Cursor, "from": from(q.FromBottom),
		"gte": q.GTE, "gt": q.GT, "lte": q.LTE, "lt": q.LT, "tier": q.Tier,
	})
}

func include(profiles, likes bool) string {
	return included(laureltype.View{Profiles: profiles, Likes: likes})
}

func included(v laureltype.View) string {
	var extras []string
	if v.Profiles {
		extras = append(extras, "profile")
	}
	if v.Likes {
		extras = append(extras, "likes")
	}
	if v.Matches {
		extras = append(extras, "matches")
	}
	return strings.Join(extras, ",")
}

func from(bottom bool) string {
	if bottom {
		return "bottom"
	}
	return ""
}
