package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// A file counts its rows in several places: the footer, each stripe, the statistics, the row
// indexes, and the streams themselves. Where they disagree, trusting one could lose rows without an error.

// checkStripes makes sure that the stripes lie in the file, and have the rows that the footer says.
func (f *file) checkStripes() error {
	const maxRows = 1<<31 - 1
	at, rows := int64(len(magic)), int64(0)
	listed := at
	for i, s := range f.stripes {
		if s.offset < at || s.footerRange().End() > f.metadata.Offset || s.rows > maxRows {
			return damaged(phrase.F("stripe %d doesn't fit in it", i+1))
		}
		at, rows = s.footerRange().End(), rows+s.rows
		listed += at - s.offset
	}
	if f.rows == unknownRows {
		f.rows = rows
	}
	if rows != f.rows {
		return damaged(phrase.F("its stripes have %s rows, but its footer says %s", phrase.Count(rows), phrase.Count(f.rows)))
	}
	// Other writers may leave padding, or an earlier footer, between stripes.
	if f.writer == ourWriter && listed != f.metadata.Offset {
		return damaged(phrase.T("it has stripes that its footer doesn't list"))
	}
	return nil
}

// checkValueCounts compares the footer's rows with the values that its statistics count.
func (f *file) checkValueCounts() error {
	if f.writerVersion < trustedStatistics {
		return nil
	}
	for _, c := range append([]*column{f.columns[0]}, f.top...) {
		if c.id >= len(f.statistics) {
			break
		}
		stats := parseStats(f.statistics[c.id])
		tooFew := c.id == 0 && stats.values > 0 && stats.values < f.rows && !stats.hasNull
		if stats.values > f.rows || tooFew {
			counted, stated := phrase.Count(stats.values), phrase.Count(f.rows)
			return damaged(phrase.F("its statistics count %s rows, but its footer says %s", counted, stated))
		}
	}
	return nil
}

// checkFullyRead makes sure that no value is left in the streams of a column, or of those below it, after a stripe's last row.
func (d *decoder) checkFullyRead() error {
	for i, p := range d.parts {
		s := d.streamOf(i)
		if p.coding == bitRuns && !d.stripe.packsFlagsTightly() {
			continue
		}
		spareByte := d.stripe.writer == ourWriter && !s.compressed() && len(s.ready) == 1
		if len(s.pending) > 0 || s.hasBytes() && !spareByte {
			return damaged(phrase.F("a stream has more values than the stripe's %s rows", phrase.Count(d.stripe.stripeInfo.rows)))
		}
	}
	for _, child := range d.children {
		if err := child.checkFullyRead(); err != nil {
			return err
		}
	}
	return nil
}

// packsFlagsTightly reports whether the file's writer is known to end a stream of flags within their last byte.
func (f *file) packsFlagsTightly() bool {
	return f.writer == javaWriter || f.writer == cppWriter || f.writer == ourWriter
}
