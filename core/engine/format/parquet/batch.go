package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// flatBatchRows is how many rows of a flat column make a batch of modest size. It is below a full batch only for long values.
func (f *file) flatBatchRows(group int, l *leaf) int64 {
	if l.Physical < meta.ByteArray {
		return vector.BatchRows
	}
	rowBytes := f.footer.Chunk(group, l.index).Uncompressed / max(1, f.groups[group].Rows)
	return max(1, min(vector.BatchRows, vector.BatchBytes/max(1, rowBytes)))
}

// nestedBatchRows is how many rows of a nested column make a batch of modest size. A row may hold thousands of values.
func (f *file) nestedBatchRows(group int, chunks []*chunkReader) int64 {
	const entryBytes = 16
	// Few batches repeat a dictionary's longest value throughout, so that case may take more.
	const worstCaseShare = 0.25
	size := 1.0
	for _, r := range chunks {
		c := f.footer.Chunk(group, r.leaf.index)
		size += max(0, float64(c.Uncompressed)+(entryBytes+worstCaseShare*float64(r.longestEntry()))*float64(c.Entries))
	}
	return int64(max(1, min(vector.BatchRows, vector.BatchBytes*float64(f.groups[group].Rows)/size)))
}

// longestEntry is the most bytes of a value in the chunk's dictionary. A small dictionary counts as none.
func (r *chunkReader) longestEntry() (longest uint32) {
	const smallDictionary = 1 << 10
	// An error here comes again when a page needs the dictionary.
	if r.leaf.Physical < meta.ByteArray || r.dictionaryPage.Uncompressed <= smallDictionary || r.loadDictionary() != nil {
		return 0
	}
	for _, e := range r.dictionary.Extents {
		longest = max(longest, e.End-e.Start)
	}
	return longest
}
