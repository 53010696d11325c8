package laureltype

import (
	"encoding/json"
	"time"
)

// itemFields are the names under which the routes give a list's items.
var itemFields = []string{"audit", "boards", "entries", "finals", "history", "imports", "log", "matches", "members", "periods", "rankings", "segments"}

// UnmarshalJSON reads the reply of a route that gives a list, such as {"history": [...], "next_cursor": "..."}, or
// what package json writes for a List.
func (l *List[T]) UnmarshalJSON(raw []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(raw, &fields); err != nil {
		return err
	}
	for _, name := range itemFields {
		if items, found := fields[name]; found {
			return l.readReply(items, fields["next_cursor"])
		}
	}
	return json.Unmarshal(raw, (*plainList[T])(l))
}

// plainList is a List without its method.
type plainList[T any] List[T]

func (l *List[T]) readReply(items, cursor json.RawMessage) error {
	*l = List[T]{} // or the last page would keep the cursor of the one before
	if cursor != nil {
		if err := json.Unmarshal(cursor, &l.NextCursor); err != nil {
			return err
		}
	}
	return json.Unmarshal(items, &l.Items)
}

// UnmarshalJSON reads the body of the webhook period.closed, or what package json writes for a PeriodClosed.
// A webhook's ID is not in its body, but in the header webhook-id.
func (p *PeriodClosed) UnmarshalJSON(raw []byte) error {
	type plain PeriodClosed
	body := struct {
		*plain
		Timestamp time.Time `json:"timestamp"`
		Data      *struct {
			Page
			Tiers []TierCount `json:"tiers"`
		} `json:"data"`
	}{plain: (*plain)(p)}
	if err := json.Unmarshal(raw, &body); err != nil {
		return err
	}
	if body.Data != nil {
		p.Time, p.Standings, p.Tiers = body.Timestamp, body.Data.Page, body.Data.Tiers
	}
	return nil
}

// UnmarshalJSON reads the body of the webhook finals.ready, or what package json writes for a FinalsReady.
func (f *FinalsReady) UnmarshalJSON(raw []byte) error {
	type plain FinalsReady
	return json.Unmarshal(raw, &struct {
		*plain
		Data *Finals `json:"data"`
	}{(*plain)(f), &f.Finals})
}
