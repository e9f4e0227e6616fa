// Package encoding holds the value encodings of Parquet (Encodings.md in its specification).
//
//	plain              │ value │ value │ …            or  │ length │ bytes │ …
//	hybrid             │ count<<1 │ value │ groups<<1|1 │ 8 packed values per group │ …
//	dictionary         plain entries, and apart from them │ bit width │ hybrid codes │
//	delta              │ header │ first │ least delta │ widths │ packed miniblocks │ …
//	delta-length       │ delta lengths │ all the bytes │
//	delta strings      │ delta prefix lengths │ delta-length suffixes │
//	byte-stream split  │ every first byte │ every second byte │ …
//
// Bits fill each byte from its least significant end. An encoder appends to dst,
// and a decoder reuses the memory of dst. The Explain functions say which bits
// stand for which values.
package encoding

import (
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Width is the bits needed to hold every number up to largest.
func Width(largest uint32) int { return bits.Len32(largest) }

func errShort() error { return phrase.Errorf("the encoded values end too soon") }

func errMalformed() error { return phrase.Errorf("the encoded values are malformed") }
