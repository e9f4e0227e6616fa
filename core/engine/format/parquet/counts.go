package parquet

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// A file counts its rows several times: as a whole, by row group, by chunk, by page and in
// its offset indexes. No checksum covers those counts, so their agreement is the only check.

// checkCounts refuses a footer whose counts contradict each other.
func (f *file) checkCounts() error {
	var total int64
	for group, g := range f.footer.Groups {
		if g.Columns != len(f.root.leaves) {
			return phrase.Errorf("the Parquet footer is damaged: row group %d has %d column chunks for %d columns",
				group+1, g.Columns, len(f.root.leaves))
		}
		for _, l := range f.root.leaves {
			entries := f.footer.Entries(group, l.index)
			repeats := l.maxRepetition > 0 && g.Rows > 0 && entries > g.Rows
			if entries != g.Rows && entries != meta.Absent && !repeats {
				return phrase.Errorf("the Parquet footer is damaged: row group %d counts %s, but its column %q counts %s; "+
					"get another copy of the file",
					group+1, phrase.N(g.Rows, "%s row", "%s rows"), l, phrase.N(entries, "%s value", "%s values"))
			}
		}
		total += min(g.Rows, math.MaxInt64-total)
	}
	if total != f.footer.Rows && (f.footer.Rows != 0 || !f.writer.noRowCount) {
		return phrase.Errorf("the Parquet footer is damaged: it counts %s, but its row groups count %s; get another copy of the file",
			phrase.N(f.footer.Rows, "%s row", "%s rows"), phrase.Count(total))
	}
	return nil
}

// checkWholeChunk refuses a chunk whose pages, all listed up to at, don't add up to its count. rest is the bytes after them.
func (r *chunkReader) checkWholeChunk(at pagePosition, rest []byte) error {
	var next meta.PageHeader
	uncounted := next.Decode(rest, nil) > 0 && next.IsData() && next.Entries > 0
	if at.entries != 0 || uncounted {
		return r.errPageCounts()
	}
	return nil
}

// checkLocatedPage refuses a page that does not hold the rows that the offset index gives it.
func (r *chunkReader) checkLocatedPage(at pagePosition, endRow int64) error {
	if at.row == endRow || r.leaf.maxRepetition > 0 {
		return nil
	}
	return r.errLocatedPage()
}

func (r *chunkReader) errLocatedPage() error {
	return phrase.Errorf("column %q, row group %d: a page and the offset index count different rows, so the file is damaged",
		r.leaf, r.group+1)
}

func (r *chunkReader) errPageCounts() error {
	return phrase.Errorf("column %q, row group %d: its pages and the footer count different rows, so the file is damaged",
		r.leaf, r.group+1)
}

// countsAgree reports whether the statistics of so many entries can be true.
func (l *leaf) countsAgree(s *meta.Statistics, entries int64) bool {
	if entries < 0 {
		return true // The count is unknown.
	}
	return s.Nulls <= entries && s.NaNs <= entries && (s.Nulls <= 0 || l.maxDefinition > 0)
}
