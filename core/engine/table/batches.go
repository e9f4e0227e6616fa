package table

import "iter"

// copiedText is the most text in a batch of several rows that is to be copied.
const copiedText = 4 << 20

// BatchesToCopy is Batches for a caller that copies each row's text. A dictionary may hold a long value
// once for many rows, so a batch has fewer than n rows where they would take much memory.
func (v View) BatchesToCopy(n int) iter.Seq[View] {
	return func(yield func(View) bool) {
		var scratch Vector
		for start := 0; start < v.n; {
			batch := v.Slice(start, start+n)
			for batch.n > 1 && batch.dictionaryText(&scratch) > copiedText {
				batch = batch.Slice(0, batch.n/2)
			}
			if !yield(batch) {
				return
			}
			start += batch.n
		}
	}
}

// dictionaryText is the bytes of the view's text that dictionaries hold, written out. Small dictionaries count as nothing.
func (v View) dictionaryText(scratch *Vector) (size int64) {
	const smallDictionary = 1 << 10
	for at, column := range v.columns {
		if dict := v.table.columns[column].dict; dict != nil && len(dict.Data) > smallDictionary {
			v.Read(at, scratch)
			size += scratch.TextBytes()
		}
	}
	return size
}
