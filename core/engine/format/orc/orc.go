// Package orc reads and writes Apache ORC files, as version 1 of the format's specification lays them out.
//
//	file    "ORC" │ stripe … │ stripe statistics │ footer │ postscript │ its length
//	stripe  row indexes, Bloom filters │ data streams │ stripe footer
//	stream  block … where there is a codec; a block is 3 bytes of length, then its content
//
// The types form a tree, whose nodes ORC calls columns and numbers from 0, root
// first. In each stripe a column has a few streams: PRESENT, DATA, LENGTH and so
// on. Its row index has an entry for each stride of 10,000 rows, with the
// stride's statistics and the place where it starts in each stream.
//
// To the scanner a stripe is a row group, and one column's stride is a page.
package orc

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/lean"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

const magic = "ORC"

// Stride is the rows between two entries of a row index that Scanlab writes.
const Stride = 10_000

// Definition describes ORC. Its page size is that of a compression block.
var Definition = &source.Definition{
	Name: "orc", Extension: ".orc", Magic: magic, Columnar: true,
	Settings:  []string{"codec", "rowgroup", "page", "encoding", "bloom", "pageindex", "stats"},
	Encodings: []string{"dictionary", "plain", "auto"},
	Codec:     codec.Spec{Kind: codec.Snappy},
	PageBytes: 256 << 10,
	PageRows:  Stride,
	NewWriter: func(w io.Writer, schema table.Schema, o source.Options) (source.Writer, error) {
		if lean.Build {
			panic(lean.Missing{})
		}
		return newWriter(w, schema, o, Stride)
	},
	Format: func(table.Schema, source.Options) source.Format {
		if lean.Build {
			panic(lean.Missing{})
		}
		return Format{}
	},
}

// Format reads ORC files.
type Format struct{}

func damaged(what string) error { return phrase.Errorf("the ORC file is damaged: %s", what) }
