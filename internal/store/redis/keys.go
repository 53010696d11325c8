package redis

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel/internal/store"
)

// Everything in this file is part of the stored format: a change needs a new version of the layout.

const (
	slotCount = 16384

	// shardStride is slotCount over the golden ratio. It spreads any number of shards evenly, and keeps neighbours more
	// than a third of the slots apart.
	shardStride = 10125
)

var (
	validPrefix = regexp.MustCompile(`^[A-Za-z0-9_.:-]{1,64}$`)
	errPrefix   = errors.New("a prefix is 1 to 64 letters, digits, or any of _ . : -")
)

func layoutKey(prefix string) string { return prefix + ":layout" }

// keyspace builds the keys of one partition.
type keyspace struct {
	base   string
	prefix string
	slot   uint16
}

func keyspaceOf(prefix string, p store.Partition) keyspace {
	slot := uint16((xxhash.Sum64String(p.Name) + uint64(p.Shard)*shardStride) % slotCount)
	return keyspace{slotPrefix(prefix, slot) + p.Name + "{" + strconv.Itoa(p.Shard) + "}:", prefix, slot}
}

func (k keyspace) directory() string          { return k.base + "tables" }
func (k keyspace) vacant() string             { return vacantKey(k.prefix, k.slot) }
func (k keyspace) rows(t store.Table) string  { return k.base + "rows:" + t.Name }
func (k keyspace) order(t store.Table) string { return k.base + "order:" + t.Name }
func (k keyspace) tails(t store.Table) string { return k.base + "tails:" + t.Name }
func (k keyspace) ties(t store.Table) string  { return k.base + "ties:" + t.Name }
func (k keyspace) log() string                { return k.base + "log" }
func (k keyspace) lease() string              { return k.base + "lease" }

// vacantKey is a key in a slot that never exists.
func vacantKey(prefix string, slot uint16) string { return slotPrefix(prefix, slot) + "vacant" }

func slotPrefix(prefix string, slot uint16) string { return prefix + ":{" + slotTags()[slot] + "}:" }

// slotTags holds, for each slot, the lowest number in base 36 that Redis hashes to it.
var slotTags = sync.OnceValue(func() *[slotCount]string {
	var tags [slotCount]string
	var tag []byte
	for n, missing := int64(0), slotCount; missing > 0; n++ {
		tag = strconv.AppendInt(tag[:0], n, 36)
		if slot := crc16(tag) % slotCount; tags[slot] == "" {
			tags[slot] = string(tag)
			missing--
		}
	}
	return &tags
})

// crc16 is the XMODEM checksum, by which Redis Cluster places keys.
func crc16(data []byte) (crc uint16) {
	for _, b := range data {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	return crc
}

func directoryEntry(t store.Table) string {
	var dense byte
	if t.Dense {
		dense = 1
	}
	return t.Name + string([]byte{0, t.SortSize, t.TieSize, dense})
}

func parseDirectoryEntry(entry string) (store.Table, error) {
	name, shape, _ := strings.Cut(entry, "\x00")
	if len(shape) != 3 {
		return store.Table{}, errDamaged
	}
	return store.Table{Name: name, SortSize: shape[0], TieSize: shape[1], Dense: shape[2] == 1}, nil
}

// directoryBound is the string that divides entries as bound divides their names.
func directoryBound(bound string) string {
	if name, _, after := strings.Cut(bound, "\x00"); after {
		return name + "\x01"
	}
	return bound
}
