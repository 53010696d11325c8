package backup

import (
	"encoding/binary"

	"github.com/laurelrank/laurel/internal/store"
)

// AppendTable appends a table's name, as a text, and then a byte each for its SortSize, TieSize and Dense.
// A text is its length as an unsigned varint, and its bytes.
func AppendTable(to []byte, t store.Table) []byte {
	var dense byte
	if t.Dense {
		dense = 1
	}
	return append(appendText(to, t.Name), t.SortSize, t.TieSize, dense)
}

// AppendRow appends a byte for a row's state, and its key and value as texts.
func AppendRow(to []byte, r store.Row) []byte {
	return appendText(appendText(append(to, byte(r.State)), r.Key), r.Value)
}

// AppendPartition appends a partition's name, as a text, and a byte for its shard.
func AppendPartition(to []byte, p store.Partition) []byte {
	return append(appendText(to, p.Name), byte(p.Shard))
}

func appendText(to []byte, text string) []byte {
	return append(binary.AppendUvarint(to, uint64(len(text))), text...)
}

// Decoder reads what the Append functions wrote.
type Decoder struct {
	Rest   string // what is still to be read
	Failed bool   // something was cut short or out of range, and what has been read means nothing
}

// Table is the inverse of [AppendTable].
func (d *Decoder) Table() store.Table {
	return store.Table{Name: d.text(), SortSize: d.byte(), TieSize: d.byte(), Dense: d.byte() == 1}
}

// Row is the inverse of [AppendRow].
func (d *Decoder) Row() store.Row {
	state := store.State(d.byte())
	d.Failed = d.Failed || state > store.Hidden
	return store.Row{Key: d.text(), Content: store.Content{Value: d.text(), State: state}}
}

// Partition is the inverse of [AppendPartition].
func (d *Decoder) Partition() store.Partition {
	return store.Partition{Name: d.text(), Shard: int(d.byte())}
}

func (d *Decoder) byte() byte {
	if b := d.take(1); b != "" {
		return b[0]
	}
	return 0
}

func (d *Decoder) text() string {
	size, read := binary.Uvarint([]byte(d.Rest[:min(len(d.Rest), binary.MaxVarintLen32)]))
	if read <= 0 {
		d.Rest, d.Failed = "", true
		return ""
	}
	d.Rest = d.Rest[read:]
	return d.take(size)
}

func (d *Decoder) take(size uint64) (taken string) {
	if size > uint64(len(d.Rest)) {
		d.Rest, d.Failed = "", true
		return ""
	}
	taken, d.Rest = d.Rest[:size], d.Rest[size:]
	return taken
}
