package parquet

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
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
	Dictionary: meta.RLEDictionary, Plain: meta.Plain, RLE: meta.RLE, Delta: meta.DeltaBinaryPacked,
	DeltaLength: meta.DeltaLengthByteArray, DeltaStrings: meta.DeltaByteArray, ByteStreamSplit: meta.ByteStreamSplit,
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
func (w *valueEncoder) append(dst []byte, l *leaf, e meta.Encoding, v *table.Vector) []byte {
	w.arrays.Extents, w.arrays.Data = v.Extents, v.Data
	switch {
	case l.Physical == meta.Boolean:
		w.bits = table.Sized(w.bits, v.Len)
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

// appendLevels appends n levels after their length. Nil levels are all at their most.
func appendLevels(dst []byte, levels []uint32, n int, most uint32) []byte {
	if most == 0 {
		return dst
	}
	start := len(dst)
	dst = append(dst, 0, 0, 0, 0)
	if levels == nil && n > 0 {
		dst = encoding.AppendRun(dst, most, n, encoding.Width(most))
	} else {
		dst = encoding.AppendHybrid(dst, levels, encoding.Width(most))
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
	return dst
}

// explainValues says which bits of a page's values stand for which of the n.
func (l *leaf) explainValues(e meta.Encoding, src []byte, n int) iter.Seq[encoding.Part] {
	switch {
	case e.IsDictionary():
		return encoding.ExplainCodes(src, n)
	case e == meta.RLE:
		return encoding.ExplainSizedHybrid(src, n, 1)
	case e == meta.DeltaBinaryPacked:
		return encoding.ExplainDelta(src, n)
	case e == meta.DeltaLengthByteArray:
		return encoding.ExplainDeltaLength(src, n)
	case e == meta.DeltaByteArray:
		return encoding.ExplainDeltaStrings(src, n)
	case l.Physical == meta.Boolean:
		return encoding.ExplainPacked(src, n, 1)
	case l.Physical == meta.ByteArray:
		return encoding.ExplainPlainArrays(src, n)
	case e == meta.ByteStreamSplit:
		return encoding.ExplainSplit(len(src)/l.size(), l.size())
	}
	return encoding.ExplainPlain(min(n, len(src)/l.size()), l.size())
}

// Section is some encoded bytes and their explanation.
type Section struct {
	Bytes []byte
	Parts iter.Seq[encoding.Part]
}

// Encoded is a column as one page would hold it before compression.
type Encoded struct {
	// Levels has a definition level for each row: 0 for null. Values leaves the nulls out.
	Levels, Values Section
	// Dictionary holds the Entries, plain. Both are empty for other encodings.
	Dictionary Section
	Entries    *table.Vector
}

func leafOf(t table.Type) *leaf {
	el := elementOf(table.Field{Type: t})
	return &leaf{node: &node{Element: &el, maxDefinition: 1}, typ: t}
}

// Encodings lists the encodings that suit a type, the default first.
func Encodings(t table.Type) []string { return leafOf(t).encodings() }

// Encode encodes a column with the writer's own encoders, but in one page and with no fallback.
func Encode(column *table.Vector, name string) (*Encoded, error) {
	l := leafOf(column.Type)
	if !slices.Contains(l.encodings(), name) {
		return nil, l.errUnsuited(name)
	}
	data, e := new(flatShredder).shred(column), encodingIDs[name]
	levels := appendLevels(nil, data.definitions, data.entries, 1)
	out := &Encoded{Levels: Section{levels, encoding.ExplainSizedHybrid(levels, data.entries, 1)}, Entries: table.VectorOf(l.typ)}
	if name == Dictionary {
		var d dictionary
		d.build(l, data.values, MaxPageBytes)
		out.Entries, out.Dictionary.Bytes, out.Values.Bytes = &d.entries, l.appendPlain(nil, &d.entries), encoding.AppendCodes(nil, d.codes)
	} else {
		out.Values.Bytes = new(valueEncoder).append(nil, l, e, data.values.Flat(new(table.Vector)))
	}
	out.Dictionary.Parts = l.explainValues(meta.Plain, out.Dictionary.Bytes, out.Entries.Len)
	out.Values.Parts = l.explainValues(e, out.Values.Bytes, data.values.Len)
	return out, nil
}
