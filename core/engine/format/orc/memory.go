package orc

import (
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A few stored bytes can stand for very much text, through a codec or a dictionary.

// bytesPerValue is what a vector takes for an integer, or for the extent of a text.
const bytesPerValue = 8

// reserve notes that one of a decoder's buffers is to have this many bytes. It refuses
// if those of all the file's decoders would together pass the memory budget.
func (d *decoder) reserve(buffer *int, bytes int) error {
	if bytes <= *buffer {
		return nil
	}
	f := d.stripe.file
	f.held += int64(bytes - *buffer)
	*buffer = bytes
	return f.bytes.CheckLimit(f.held)
}

const (
	// maxCopiedText limits the bytes of long values that a stripe repeats for each row, where the table holds them once.
	maxCopiedText = 16 << 20
	longText      = 1 << 10
)

// repeatsLongText reports whether a vector has long values, and over maxCopiedText more text than its distinct values have.
func repeatsLongText(v, distinct *vector.Vector) bool {
	text := v.TextBytes()
	return text > longText*int64(v.Len) && text-distinct.TextBytes() > maxCopiedText
}

// copiesTooMuch reports whether writing the rows as one stripe would repeat long values past maxCopiedText.
func (w *writer) copiesTooMuch(rows table.View) bool {
	var copied int64
	for i, c := range w.columns[0].children {
		direct := c.kind != kindString || w.options.Encodings != nil && w.options.Encodings[i] == "plain"
		if !direct || c.Type.Lane() != types.BytesLane {
			continue
		}
		rows.Read(i, &w.values)
		if w.values.Dict == nil || len(w.values.Dict.Data) < longText {
			continue
		}
		text := w.values.TextBytes()
		if text > longText*int64(rows.Len()) {
			copied += text
		}
	}
	return copied > maxCopiedText
}
