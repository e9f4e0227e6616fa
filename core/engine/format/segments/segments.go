// Package segments stores each column as one stream, indexed by double-increment
// segmentation, the scheme of esProc SPL.
//
// A column's index has a fixed number of slots, each the start of a block of
// records. A block begins as one record. When a record needs a slot and none is
// free, every second slot is dropped and blocks double. All columns do so
// together, so slot k is the same record in each, and no stored byte moves.
//
//	file    "SEG1" │ part │ part …; one for the first write, and one for each append
//	part    an extent of each stream │ index of each column │ footer │ its length │ "SEG1"
//	stream  frame …; none crosses the start of a block
//	frame   rows │ stored size │ size before compression, or 0 │ a frame of package frame
//	index   the start of each block in the stream, in 4 bytes
//	footer  schema │ codec │ rows │ rows per block │ each part's offset, and its extents' lengths
//
// Only the indexes and footer of the last whole part count. An unfinished part may
// follow any part, and is unused. Other numbers are varints.
// To the scanner a block is a row group.
package segments

import (
	"github.com/scanlab/scanlab/core/engine/format/optional"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	magic     = optional.SegmentsMagic
	slotBytes = 4
	// trailer is the footer's length and the magic bytes.
	trailer = int64(4 + len(magic))
)

// TrailerBytes is how many last bytes of a part make it whole. They should reach the disk after all the others.
const TrailerBytes = trailer

// Slots is the size of a file's index.
const Slots = 1024

// Definition describes the layout.
var Definition = optional.Segments.Implement(newWriter, Format{})

// Format reads files of segments.
type Format struct{}

// Name is the name of the format's definition.
func (Format) Name() string { return optional.Segments.Name }

func damaged(what string) error { return phrase.Errorf("the segments file is damaged: %s", what) }
