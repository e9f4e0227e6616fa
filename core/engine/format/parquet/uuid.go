package parquet

import (
	"encoding/hex"

	"github.com/scanlab/scanlab/core/engine/vector"
)

const uuidTextBytes = 36

// uuidGroups holds where each group of a UUID's digits starts, in its bytes.
var uuidGroups = [...]int{0, 4, 6, 8, 10, uuidBytes}

func appendUUID(dst, text []byte) []byte {
	var id [uuidBytes]byte
	for i := 0; i+1 < len(uuidGroups) && len(text) == uuidTextBytes; i++ {
		// A table holds only well-formed UUIDs.
		_, _ = hex.Decode(id[uuidGroups[i]:], text[2*uuidGroups[i]+i:2*uuidGroups[i+1]+i])
	}
	return append(dst, id[:]...)
}

func setUUID(dst *vector.Vector, i int, id []byte) {
	text := make([]byte, 0, uuidTextBytes+1)
	for g := range len(uuidGroups) - 1 {
		text = append(hex.AppendEncode(text, id[uuidGroups[g]:uuidGroups[g+1]]), '-')
	}
	dst.SetBytes(i, text[:uuidTextBytes])
}
