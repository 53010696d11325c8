package redis

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/redis/rueidis"
)

// Some managed services refuse a command of more than 3,999 arguments. So a script gets all of its arguments as one,
// and declares only so many keys. See [request.finish] for the rest of them.
const maxDeclaredKeys = 3900

// The tags of MessagePack, which Redis's Lua can decode in C.
const (
	shortStringTag = 0xd9 // then a length of one byte
	longStringTag  = 0xdb // then a length of four bytes
	listTag        = 0xdd // then a length of four bytes
)

// finish returns the keys to declare, and the one argument: the MessagePack lists of the request's arguments and,
// if there are too many keys to declare, of the rest of them.
//
// Splitting such a call would give up its atomicity. Keys are declared so that a Cluster can route a script and hold
// it back while its slot moves. The rest are in the same slot, and the vacant key holds the script back for them.
func (r *request) finish() (keys []string, packed string) {
	lists := appendList(nil, r.args)
	if len(r.keys) <= maxDeclaredKeys {
		return r.keys, rueidis.BinaryString(lists)
	}
	keys = append(slices.Clone(r.keys[:maxDeclaredKeys]), r.vacant())
	rest := r.keys[maxDeclaredKeys:]
	return keys, rueidis.BinaryString(appendList(lists, rest))
}

func appendList(packed []byte, values []string) []byte {
	const longestHeader = 5
	size := longestHeader
	for _, value := range values {
		size += longestHeader + len(value)
	}
	packed = slices.Grow(packed, size)
	packed = binary.BigEndian.AppendUint32(append(packed, listTag), uint32(len(values)))
	for _, value := range values {
		if len(value) <= math.MaxUint8 {
			packed = append(packed, shortStringTag, byte(len(value)))
		} else {
			packed = binary.BigEndian.AppendUint32(append(packed, longStringTag), uint32(len(value)))
		}
		packed = append(packed, value...)
	}
	return packed
}
