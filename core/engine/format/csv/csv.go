// Package csv reads and writes rows as lines of separated fields (RFC 4180).
//
//	id,city,note      the header
//	7,harbor,         nothing between the separators is null
//	8,"a, b",""       quotes keep separators, line breaks and empty text
//	9,"007","5"" nail"  and mark text that could be taken for a number
//
// A layout's reader is given the table's types. For a file from elsewhere,
// Survey works out its dialect and types.
package csv

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Definition describes the format.
var Definition = &source.Definition{
	Name: "csv", Extension: ".csv", Streamed: true, Settings: []string{"codec"},
	NewWriter: func(w io.Writer, schema types.Schema, o source.Options) (source.Writer, error) {
		return text.NewWriter(w, o.Codec, style(schema)), nil
	},
	Format: func(schema types.Schema, o source.Options) source.Format {
		return &text.Format{
			Wrapping: text.Wrapping{Codec: o.Codec.Kind}, Schema: schema, SkipHeader: skipHeader(schema),
			Syntax: &dialect{separator: ',', width: len(schema)},
		}
	},
}
