package script

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// resolveEncodings gives each column one encoding that suits it.
func (d *draft) resolveEncodings() {
	stored := d.Spec.Stored()
	names := d.Spec.Options(stored).Encodings
	for i, column := range stored {
		typ := d.Spec.Schema[column].Type
		d.encodings[column] = "dictionary"
		switch {
		case names == nil || typ.Shape != nil:
		case names[i] == "auto":
			d.encodings[column] = d.smallest(column, d.Spec.Codec, parquet.Encodings(typ)...)
		case slices.Contains(parquet.Encodings(typ), names[i]):
			d.encodings[column] = names[i]
		}
	}
	d.note(slices.Contains(names, "auto"),
		phrase.T("encoding=auto: the engine makes no trials, so each column gets what suits a typical row group."))
}

// smallest returns the encoding in which a column is smallest, in a row group from the middle of the table.
func (d *draft) smallest(column int, c codec.Spec, names ...string) string {
	var values vector.Vector
	rows := d.typicalRows(d.Spec.RowsPerGroup())
	start := max(0, d.Rows.Len()-rows) / 2
	d.Rows.Slice(start, start+rows).Read(column, &values)
	best, least := "dictionary", math.MaxInt
	for _, name := range names {
		e, unsuited := parquet.Encode(&values, name)
		if unsuited != nil {
			continue
		}
		if size := len(c.Compress(c.Compress(nil, e.Dictionary.Bytes), e.Values.Bytes)); size < least {
			best, least = name, size
		}
	}
	return best
}

// writes records the encoding that the engine will give a column, and notes where that was not the one asked for.
func (d *draft) writes(column int, encoding string) {
	typ := d.Spec.Schema[column].Type
	if typ.Shape != nil || !slices.Contains(parquet.Encodings(typ), encoding) {
		return
	}
	if encoding != "dictionary" {
		d.written.Encodings[column] = encoding
	}
	d.note(encoding != d.encodings[column],
		phrase.F("%s is written as %s, not as %s.", d.Spec.KeyText(layout.Key{Column: column}), encoding, d.encodings[column]))
}

// wantsDeltas reports whether any column asks for an encoding that writers only use for version 2 of the format.
func (d *draft) wantsDeltas() bool {
	for _, name := range d.encodings {
		if name != "dictionary" && name != "plain" {
			return true
		}
	}
	return false
}

// codecNames is how DuckDB and Spark name the codecs.
var codecNames = map[codec.Kind]string{
	codec.None:   "uncompressed",
	codec.Snappy: "snappy",
	codec.Gzip:   "gzip",
	codec.Zstd:   "zstd",
	codec.LZ4:    "lz4_raw",
}

// zstdLevel returns the codec's level, for an engine that takes one for zstd alone.
func (d *draft) zstdLevel() int {
	if c := &d.written.Codec; c.Kind != codec.Zstd && c.Level != 0 {
		c.Level = 0
		d.note(true, phrase.T("The codec's level is left out."))
	}
	return d.written.Codec.Level
}
