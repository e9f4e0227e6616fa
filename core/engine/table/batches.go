package table

import (
	"iter"

	"github.com/scanlab/scanlab/core/engine/vector"
)

// BatchesToCopy is Batches for a caller that copies each row's text. A dictionary may hold a long value
// once for many rows, so a batch has fewer than n rows where they would take much memory.
func (v View) BatchesToCopy(n int) iter.Seq[View] {
	return func(yield func(View) bool) {
		var scratch vector.Vector
		for start := 0; start < v.n; {
			batch := v.Slice(start, start+n)
			for batch.n > 1 && batch.dictionaryText(&scratch) > vector.BatchBytes {
				batch = batch.Slice(0, batch.n/2)
			}
			if !yield(batch) {
				return
			}
			start += batch.n
		}
	}
}

// dictionaryText is the size of the view's dictionary-coded text, once each row has its own copy. It ignores small dictionaries.
func (v View) dictionaryText(scratch *vector.Vector) (size int64) {
	const smallDictionary = 1 << 10
	for at, column := range v.columns {
		dict := v.table.columns[column].Dict
		if dict != nil && len(dict.Data) > smallDictionary {
			v.Read(at, scratch)
			size += scratch.TextBytes()
		}
	}
	return size
}
