package bytemap

import "github.com/scanlab/scanlab/core/engine/source"

// The states of a Share.
const (
	Needed   = "needed"
	Unneeded = "unneeded"
	Metadata = "metadata"
	Skipped  = "skipped"
)

// shares sums a region's bytes by column and state, in the order that they first appear.
func (f *fileScan) shares(r *region) ([]Share, error) {
	var shares []Share
	places := map[Share]int{}
	err := f.walk(r, func(column int, state string, bytes int64) {
		if bytes == 0 {
			return
		}
		if r.Kind == source.SpanFile && state != Needed {
			column = -1 // A whole file is drawn too small to show these columns, and there may be thousands of files.
		}
		key := Share{Column: column, State: state}
		at, known := places[key]
		if !known {
			at = len(shares)
			places[key] = len(shares)
			shares = append(shares, key)
		}
		shares[at].Bytes += bytes
	})
	return shares, err
}

// walk calls add with all the bytes of a region. It opens the region only where its parts may differ.
func (f *fileScan) walk(r *region, add func(column int, state string, bytes int64)) error {
	read := f.read.Overlap(bytesOf(r.Range))
	metadata := f.metadata.Overlap(bytesOf(r.Range))
	data := read - metadata
	column := f.column(r.Column)
	group := f.group(&r.Span)
	uniform := r.ColumnBytes != nil && read == r.Length || r.Kind == source.SpanChunk && (group == nil || group.Rows == nil)
	if data > 0 && r.IsContainer() && !uniform {
		children, err := r.open()
		for i := 0; i < len(children) && err == nil; i++ {
			err = f.walk(children[i], add)
		}
		return err
	}
	state := func(column int) string {
		if f.queryNames(column) && f.wanted(&r.Span) && r.Kind != source.SpanIndex && r.Kind != source.SpanBloom {
			return Needed
		}
		return Unneeded
	}
	left := data
	for inFile, bytes := range r.ColumnBytes {
		bytes = min(left, int64(float64(bytes)*(float64(data)/float64(max(1, r.Length)))))
		add(f.column(inFile), state(f.column(inFile)), bytes)
		left -= bytes
	}
	add(column, state(column), left)
	add(column, Metadata, metadata)
	add(column, Skipped, r.Length-read)
	return nil
}
