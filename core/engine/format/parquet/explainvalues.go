package parquet

import (
	"iter"
	"slices"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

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
	Entries    *vector.Vector
}

func leafOf(t types.Type) *leaf {
	el := elementOf(types.Field{Type: t})
	return &leaf{node: &node{Element: &el, maxDefinition: 1}, typ: t}
}

// Encodings lists the encodings that suit a type, the default first.
func Encodings(t types.Type) []string { return leafOf(t).encodings() }

// Encode encodes a column with the writer's own encoders, but in one page and with no fallback.
func Encode(column *vector.Vector, name string) (*Encoded, error) {
	l := leafOf(column.Type)
	if !slices.Contains(l.encodings(), name) {
		return nil, l.errUnsuited(name)
	}
	data := new(flatShredder).shred(column)
	e := encodingIDs[name]
	levels := appendLevels(nil, data.definitions, data.entries, 1)
	out := &Encoded{Levels: Section{levels, encoding.ExplainSizedHybrid(levels, data.entries, 1)}, Entries: vector.Of(l.typ)}
	if name == Dictionary {
		var d dictionary
		d.build(l, data.values, MaxPageBytes)
		out.Entries = &d.entries
		out.Dictionary.Bytes = l.appendPlain(nil, &d.entries)
		out.Values.Bytes = encoding.AppendCodes(nil, d.codes)
	} else {
		out.Values.Bytes = new(valueEncoder).append(nil, l, e, data.values.Flat(new(vector.Vector)))
	}
	out.Dictionary.Parts = l.explainValues(meta.Plain, out.Dictionary.Bytes, out.Entries.Len)
	out.Values.Parts = l.explainValues(e, out.Values.Bytes, data.values.Len)
	return out, nil
}
