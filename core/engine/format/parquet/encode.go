package parquet

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The names of the encodings, as in a layout line.
const (
	// Dictionary falls back to Plain: for a whole chunk that it would not shrink,
	// and for the rest of one whose dictionary has passed 1 MiB.
	Dictionary = "dictionary"
	// Auto writes each chunk in every encoding that suits it and that Spark reads, and keeps the smallest.
	Auto            = "auto"
	Plain           = "plain"
	RLE             = "rle"
	Delta           = "delta"
	DeltaLength     = "delta-length"
	DeltaStrings    = "delta-strings"
	ByteStreamSplit = "byte-stream-split"
)

var encodingIDs = map[string]meta.Encoding{
	Dictionary:      meta.RLEDictionary,
	Plain:           meta.Plain,
	RLE:             meta.RLE,
	Delta:           meta.DeltaBinaryPacked,
	DeltaLength:     meta.DeltaLengthByteArray,
	DeltaStrings:    meta.DeltaByteArray,
	ByteStreamSplit: meta.ByteStreamSplit,
}

// encodings lists those that suit the leaf, and that other programs read for its type. The first is the default.
func (l *leaf) encodings() []string {
	switch {
	case l.Physical == meta.Boolean:
		return []string{Plain, RLE}
	case l.isInteger():
		return []string{Dictionary, Plain, Delta}
	case l.isFloat():
		return []string{Dictionary, Plain, ByteStreamSplit}
	case l.Physical == meta.ByteArray:
		return []string{Dictionary, Plain, DeltaLength, DeltaStrings}
	}
	return []string{Dictionary, Plain}
}

// portableEncodings leaves out the one that Spark 4.1 can't read.
func (l *leaf) portableEncodings() []string {
	return slices.DeleteFunc(l.encodings(), func(name string) bool { return name == ByteStreamSplit })
}

func (l *leaf) errUnsuited(name string) error {
	return phrase.Errorf("the encoding %s does not suit %s; use one of %s", name, l.typ, strings.Join(l.encodings(), ", "))
}

// valueEncoder holds the memory that encoding a page needs.
type valueEncoder struct {
	arrays encoding.Arrays
	plain  []byte
	bits   []uint32
}

// append appends a flat vector with no nulls, in any encoding but the dictionary's.
func (w *valueEncoder) append(dst []byte, l *leaf, e meta.Encoding, v *vector.Vector) []byte {
	w.arrays.Extents, w.arrays.Data = v.Extents, v.Data
	switch {
	case l.Physical == meta.Boolean:
		w.bits = kernels.Sized(w.bits, v.Len)
		for i, x := range v.Ints {
			w.bits[i] = uint32(x)
		}
		if e == meta.RLE {
			return appendLevels(dst, w.bits, v.Len, 1)
		}
		return encoding.AppendPacked(dst, w.bits, 1)
	case e == meta.DeltaBinaryPacked:
		return encoding.AppendDelta(dst, integersOf(v), l.size())
	case e == meta.DeltaLengthByteArray:
		return w.arrays.AppendDeltaLength(dst)
	case e == meta.DeltaByteArray:
		return w.arrays.AppendDeltaStrings(dst)
	case e == meta.ByteStreamSplit:
		w.plain = l.appendPlain(w.plain[:0], v)
		return encoding.AppendSplit(dst, w.plain, l.size())
	}
	return l.appendPlain(dst, v)
}

// appendLevels appends n levels after their length. If levels is nil, all are maxLevel.
func appendLevels(dst []byte, levels []uint32, n int, maxLevel uint32) []byte {
	if maxLevel == 0 {
		return dst
	}
	start := len(dst)
	dst = append(dst, 0, 0, 0, 0)
	if levels == nil && n > 0 {
		dst = encoding.AppendRun(dst, maxLevel, n, encoding.Width(maxLevel))
	} else {
		dst = encoding.AppendHybrid(dst, levels, encoding.Width(maxLevel))
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
	return dst
}
