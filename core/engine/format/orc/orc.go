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

	"github.com/scanlab/scanlab/core/engine/format/optional"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

const magic = optional.ORCMagic

// Stride is the rows between two entries of a row index that Scanlab writes.
const Stride = optional.ORCStride

// Definition describes ORC.
var Definition = optional.ORC.Implement(newFileWriter, Format{})

func newFileWriter(w io.Writer, schema types.Schema, o source.Options) (source.Writer, error) {
	return newWriter(w, schema, o, Stride)
}

// Format reads ORC files.
type Format struct {
	// Calendar is the read option calendar, which decides for a file whose footer names none. It may be "".
	Calendar string
}

// Name is the name of the format's definition.
func (Format) Name() string { return optional.ORC.Name }

func damaged(what string) error { return phrase.Errorf("the ORC file is damaged: %s", what) }
