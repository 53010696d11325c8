package audit

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// An item's id is [time][serial], each of 8 bytes.
const idSize = 2 * sortkey.IntSize

// value is an item as it is stored.
type value struct {
	By     string `json:"by"`
	Action Action `json:"action"`
	Board  string `json:"board,omitzero"`
	Member string `json:"member,omitzero"`
	Detail string `json:"detail,omitzero"`
}

func (v value) content() store.Content {
	encoded, _ := json.Marshal(v) // every field is UTF-8
	return store.Listing(string(encoded))
}

func decode(row store.Row) (v value, _ error) {
	if err := json.Unmarshal([]byte(row.Value), &v); err != nil || len(row.Key) != idSize {
		return value{}, fmt.Errorf("item %x of the audit cannot be read", row.Key)
	}
	return v, nil
}

// Decode reads a row of [layout.Audit].
func Decode(row store.Row) (laureltype.AuditItem, error) {
	v, err := decode(row)
	if err != nil {
		return laureltype.AuditItem{}, err
	}
	at := time.UnixMicro(sortkey.Int(row.Key)).UTC()
	return laureltype.AuditItem{At: at, By: v.By, Action: string(v.Action), Board: v.Board, Member: v.Member, Detail: v.Detail}, nil
}

// Puts returns the edits that store a row of [layout.Audit], and its rows in the indexes.
func Puts(row store.Row) []store.Edit {
	v, _ := decode(row) // a damaged one is in no index
	edits := []store.Edit{store.Set(layout.Audit, row.Key, row.Content)}
	if v.Board != "" {
		edits = append(edits, store.Put(layout.AuditOfBoard, layout.Pair(v.Board, row.Key), ""))
	}
	if v.Member != "" {
		edits = append(edits, store.Put(layout.AuditOfMember, layout.Pair(v.Member, row.Key), ""))
	}
	return edits
}

// deletes is the inverse of Puts.
func deletes(row store.Row) []store.Edit {
	edits := Puts(row)
	for i := range edits {
		edits[i].New = store.Content{}
	}
	return edits
}

// clip returns text as valid UTF-8 of at most so many bytes.
func clip(text string, most int) string {
	const ellipsis = "…"
	if len(text) > most {
		text = text[:most-len(ellipsis)] + ellipsis
	}
	return strings.ToValidUTF8(text, "")
}
